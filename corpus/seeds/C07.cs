// Holds: the omitted radix takes its default of 10, which meets the precondition.
using SharpProof.Attributes;

public static class Numerals
{
    public static ulong LastDigit(ulong number, uint radix = 10)
    {
        Contract.Requires(radix >= 2 && radix <= 36);
        return number % radix;
    }

    public static ulong CheckDigit(uint account, uint branch)
    {
        ulong weighted = account * 3UL;
        ulong offset = branch;
        return LastDigit(weighted + offset);
    }
}
