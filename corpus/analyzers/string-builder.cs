using System;
using System.Text;

namespace Snippets;

public static class StringBuilderCases
{
    public static void Line(StringBuilder text, int number, string word)
    {
        text.Append(number.ToString());
        text.Append(";");
        text.Append(word.Substring(2));
    }
}
