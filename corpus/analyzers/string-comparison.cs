using System;

namespace Snippets;

public static class StringComparisonCases
{
    public static bool Same(string a, string b) => string.Equals(a, b, StringComparison.InvariantCulture);

    public static bool Ordinal(string a, string b) => string.Equals(a, b, StringComparison.Ordinal);

    public static int Order(string a, string b) => string.Compare(a, b);

    public static bool Has(string text, string part) => text.Contains(part);
}
