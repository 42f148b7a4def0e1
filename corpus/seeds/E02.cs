// Fails: Price is claimed pure, but its callee writes a static field when quantity = 100.
using SharpProof.Attributes;

public static class Quotes
{
    public static int LastBulkOrder;

    [EnforcePure]
    public static int Price(int quantity, int unitPrice)
    {
        int total = quantity * unitPrice;
        bool bulk = quantity >= 100;
        if (bulk)
        {
            Remember(quantity);
        }
        return total;
    }

    private static void Remember(int quantity)
    {
        LastBulkOrder = quantity;
    }
}
