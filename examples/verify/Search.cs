using SharpProof.Attributes;

public static class Search
{
    [EnforcePure, DoesNotThrow]
    public static int Middle(int low, int high)
    {
        Contract.Requires(0 <= low && low <= high);
        Contract.Ensures(low <= Contract.Result<int>() && Contract.Result<int>() <= high);
        return (low + high) / 2;
    }

    public static int First(int[] sorted) => sorted[0];
}
