using System;

namespace Snippets;

public static class ThrowNullCases
{
    public static int Length(string text)
    {
        if (text == null)
        {
            throw new ArgumentNullException(nameof(text));
        }
        return text.Length;
    }

    public static void Named(string text)
    {
        if (string.IsNullOrEmpty(text))
        {
            throw new ArgumentException(null, nameof(text));
        }
    }
}
