// Unsupported: try and catch. Ratio is claimed not to throw, which holds.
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
