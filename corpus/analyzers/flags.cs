using System;
using System.IO;

namespace Snippets;

public static class FlagsCases
{
    public static bool Hidden(FileAttributes attributes) => attributes.HasFlag(FileShare.Read);

    public static void Parse(string text, out int number)
    {
        int.TryParse(text, out number);
    }

    public static void Swap(ref int a, ref int b) => (a, b) = (b, a);
}
