// Unsupported: a library callee without a specification. Spread is claimed not to throw, which holds.
using System.Numerics;
using SharpProof.Attributes;

public static class Hamming
{
    [DoesNotThrow]
    public static int Spread(uint left, uint right)
    {
        uint different = left ^ right;
        uint shared = left & right;
        return BitOperations.PopCount(different) - BitOperations.PopCount(shared);
    }
}
