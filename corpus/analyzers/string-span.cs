using System;
using System.Globalization;

namespace Snippets;

public static class StringSpanCases
{
    public static string Rotate(string text) => text.Substring(1) + text.Substring(0, 1);

    public static int Year(string date) => int.Parse(date.Substring(0, 4), CultureInfo.InvariantCulture);

    public static ReadOnlySpan<char> Tail(string text)
    {
        ReadOnlySpan<char> tail = text[1..];
        return tail;
    }
}
