// A starter seed. It is Refuted: the negation of int.MinValue is int.MinValue.
using SharpProof.Attributes;

public static class Numbers
{
    public static int Abs(int value)
    {
        Contract.Ensures(Contract.Result<int>() >= 0);
        return value < 0 ? -value : value;
    }
}
