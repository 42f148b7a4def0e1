// Unsupported: a lambda. Scale is claimed pure, which holds.
using System;
using SharpProof.Attributes;

public static class Scaling
{
    [EnforcePure]
    public static int Scale(int amount, int factor)
    {
        int start = amount + 1;
        int bias = factor / 2;
        Func<int, int> times = input => input * factor;
        return times(start) + bias;
    }
}
