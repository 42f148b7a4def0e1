using System;

namespace Snippets;

public static class StackLoopCases
{
    public static void Fill(int rounds)
    {
        for (int round = 0; round < rounds; round++)
        {
            Span<byte> scratch = stackalloc byte[64];
            scratch.Clear();
        }
    }
}
