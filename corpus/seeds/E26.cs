// Holds: both exceptions of a division are arithmetic ones, and are caught.
using System;
using SharpProof.Attributes;

public static class Ratios
{
    [DoesNotThrow]
    public static int Ratio(int hits, int misses)
    {
        int scaled = hits * 100;
        int total = hits + misses;
        try
        {
            return scaled / total;
        }
        catch (ArithmeticException)
        {
            return 0;
        }
    }
}
