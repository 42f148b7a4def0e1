// Fails: Take's companion wants a count above zero, but Drain passes zero when wanted = 0.
using SharpProof.Attributes;

public static class Stock
{
    public static int Take(int count) => count - 1;
}

[ContractFor(typeof(Stock))]
public static class StockContracts
{
    public static int Take(int count)
    {
        Contract.Requires(count > 0);
        return 0;
    }
}

public static class Orders
{
    public static int Drain(byte wanted)
    {
        int limit = 10;
        int count = wanted;
        return Stock.Take(count < limit ? count : limit);
    }
}
