// Holds: a checked sum that returns at all has not wrapped, so it is at least the balance.
using SharpProof.Attributes;

public static class Savings
{
    public static long Credit(long balance, uint deposit, ushort bonus)
    {
        Contract.Ensures(Contract.Result<long>() >= balance);
        long paid = deposit;
        long gift = bonus;
        checked
        {
            return balance + paid + gift;
        }
    }
}
