using System;

namespace Snippets;

public static class StringEmptyCases
{
    public static bool IsBlank(string text) => text == "";

    public static bool IsNone(string text) => text.Equals(string.Empty, StringComparison.Ordinal);

    public static void Trim(string text)
    {
        text.Trim();
    }
}
