using System;
using System.Globalization;

namespace Snippets;

public static class StringCaseCases
{
    public static bool Same(string a, string b) => a.ToLower() == b.ToLower();

    public static string Key(string name) => name.ToLowerInvariant();

    public static string Shout(string name) => name.ToUpper(CultureInfo.InvariantCulture);
}
