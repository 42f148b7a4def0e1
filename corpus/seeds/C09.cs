// Holds: Median's own precondition keeps the index within the array's length.
using SharpProof.Attributes;

public static class Statistics
{
    public static long Pick(long[] sorted, int index)
    {
        Contract.Requires(sorted != null);
        Contract.Requires(index >= 0 && index < sorted.Length);
        return sorted[index];
    }

    public static long Median(long[] sorted, bool upper)
    {
        Contract.Requires(sorted != null && sorted.Length > 0);
        int count = sorted.Length;
        int bias = upper ? 0 : 1;
        int lower = count - bias;
        int parts = 2;
        return Pick(sorted, lower / parts);
    }
}
