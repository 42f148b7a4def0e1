using System;

namespace Snippets;

public static class ThrowIfNullCases
{
    public static void Check(int number, int? maybe, string text)
    {
        ArgumentNullException.ThrowIfNull(number, nameof(number));
        ArgumentNullException.ThrowIfNull(maybe, nameof(maybe));
        ArgumentNullException.ThrowIfNull(text, nameof(text));
    }
}
