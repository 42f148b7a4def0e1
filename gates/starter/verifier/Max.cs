// A starter seed. It is Proven: each branch returns the larger argument.
using SharpProof.Attributes;

public static class Numbers
{
    public static int Max(int left, int right)
    {
        Contract.Ensures(Contract.Result<int>() >= left && Contract.Result<int>() >= right);
        return left > right ? left : right;
    }
}
