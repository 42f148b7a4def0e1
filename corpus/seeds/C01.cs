// Holds: Report passes Percent a positive whole, because it returns early otherwise.
using SharpProof.Attributes;

public static class Progress
{
    public static long Percent(long part, long whole)
    {
        Contract.Requires(whole > 0);
        return part * 100 / whole;
    }

    public static long Report(int done, int remaining)
    {
        long finished = done;
        long total = (long)done + remaining;
        if (total <= 0)
        {
            return 100;
        }
        return Percent(finished, total);
    }
}
