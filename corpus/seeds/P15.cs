// Holds: under the stated assumption, the packed word gives back both halves.
using SharpProof.Attributes;

public static class Words
{
    public static uint Pack(ushort high, int low)
    {
        Contract.Assume(low >= 0 && low <= ushort.MaxValue);
        Contract.Ensures(Contract.Result<uint>() >> 16 == high);
        Contract.Ensures((Contract.Result<uint>() & 0xFFFF) == low);
        uint word = high;
        uint rest = (uint)low;
        word <<= 16;
        word |= rest;
        return word;
    }
}
