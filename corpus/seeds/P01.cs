// Holds: Clamp returns a value between its bounds.
using SharpProof.Attributes;

public static class Limits
{
    public static int Clamp(int value, int low, int high)
    {
        Contract.Requires(low <= high);
        Contract.Ensures(Contract.Result<int>() >= low && Contract.Result<int>() <= high);
        bool under = value < low;
        bool over = value > high;
        if (under)
        {
            return low;
        }
        return over ? high : value;
    }
}
