// Fails: Midpoint should lie between its ends, but the sum wraps for low = 1, high = int.MaxValue.
using SharpProof.Attributes;

public static class Bisection
{
    public static int Midpoint(int low, int high)
    {
        Contract.Requires(0 <= low && low <= high);
        Contract.Ensures(Contract.Result<int>() >= low);
        int sum = low + high;
        bool same = low == high;
        return same ? low : sum / 2;
    }
}
