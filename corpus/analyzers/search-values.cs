using System;

namespace Snippets;

public static class SearchValuesCases
{
    private static readonly char[] Vowels = new[] { 'a', 'e', 'i', 'o', 'u', 'y' };

    public static int Vowel(ReadOnlySpan<char> word) => word.IndexOfAny(Vowels);

    public static string[] Fields(string line) => line.Split(new[] { ',', ';' }, StringSplitOptions.None);
}
