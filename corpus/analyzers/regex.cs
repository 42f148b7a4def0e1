using System.Text.RegularExpressions;

namespace Snippets;

public static class RegexCases
{
    public static bool Matches(string text, string pattern) => Regex.Match(text, pattern).Success;

    public static int Hits(string text, string pattern) => Regex.Matches(text, pattern).Count;
}
