// Fails: a mask of the low bits should not be zero, but shift counts wrap, so bits = 64 gives zero.
using SharpProof.Attributes;

public static class Masks
{
    public static ulong LowBits([InRange(1, 64)] int bits)
    {
        Contract.Ensures(Contract.Result<ulong>() != 0);
        ulong one = 1;
        int count = bits;
        ulong limit = one << count;
        return limit - one;
    }
}
