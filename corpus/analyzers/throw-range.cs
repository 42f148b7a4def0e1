using System;

namespace Snippets;

public static class ThrowRangeCases
{
    public static int Root(int square)
    {
        if (square < 0)
        {
            throw new ArgumentOutOfRangeException(nameof(square));
        }
        return (int)Math.Sqrt(square);
    }
}
