using System.Diagnostics.CodeAnalysis;

namespace Snippets;

public static class ConstantExpectedCases
{
    public static int Shift(int value, [ConstantExpected(Min = 0, Max = 31)] int bits) => value << bits;

    public static int Fixed(int value) => Shift(value, 3);

    public static int Loose(int value, int bits) => Shift(value, bits);

    public static void Odd([ConstantExpected] object thing)
    {
    }
}
