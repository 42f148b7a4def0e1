using System;
using System.Globalization;

namespace Snippets;

public static class FormatCacheCases
{
    private static readonly string Greeting = "Hello, {0}";

    public static string Greet(string name) => string.Format(CultureInfo.InvariantCulture, Greeting, name);
}
