// Holds: what one counter loses the other gains, even where they wrap.
using SharpProof.Attributes;

public static class Jugs
{
    public static int Pour(byte full, int other)
    {
        Contract.Ensures(Contract.Result<int>() == Contract.Old(full) + Contract.Old(other));
        int left = full;
        int poured = other;
        while (left != 0)
        {
            left--;
            poured++;
        }
        return poured;
    }
}
