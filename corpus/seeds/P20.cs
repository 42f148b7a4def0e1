// Fails: the companion says that Percent stays below 100, but part = 1, whole = 1 gives 100.
using SharpProof.Attributes;

public static class Shares
{
    public static int Percent(byte part, byte whole)
    {
        int scaled = part * 100;
        int divisor = whole;
        return scaled / divisor;
    }
}

[ContractFor(typeof(Shares))]
public static class SharesContracts
{
    public static int Percent(byte part, byte whole)
    {
        Contract.Requires(whole > 0 && part <= whole);
        Contract.Ensures(Contract.Result<int>() < 100);
        return 0;
    }
}
