// Fails: Gross is claimed pure, but it reads a mutable static field when taxable = true.
using SharpProof.Attributes;

public static class Tax
{
    public static int RatePercent;

    [EnforcePure]
    public static long Gross(int net, bool taxable)
    {
        long amount = net;
        int rate = 0;
        if (taxable)
        {
            rate = RatePercent;
        }
        return amount + Percent(amount, rate);
    }

    private static long Percent(long amount, int rate) => amount * rate / 100;
}
