using System;

namespace Snippets;

public static class StringSearchCases
{
    public static bool Has(string text, string part) => text.IndexOf(part, StringComparison.Ordinal) >= 0;

    public static bool Leads(string text, string part) => text.IndexOf(part, StringComparison.Ordinal) == 0;

    public static bool Equal(string a, string b) => string.Compare(a, b, StringComparison.Ordinal) == 0;
}
