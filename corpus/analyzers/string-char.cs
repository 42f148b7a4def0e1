using System;

namespace Snippets;

public static class StringCharCases
{
    public static bool HasComma(string text) => text.Contains(",", StringComparison.Ordinal);

    public static bool IsRooted(string path) => path.StartsWith("/", StringComparison.Ordinal);

    public static bool IsFolder(string path) => path.EndsWith("/");

    public static int Dot(string name) => name.IndexOf(".", StringComparison.OrdinalIgnoreCase);
}
