// Holds: Available is pure, since reading the receiver's and an argument's fields is allowed.
using SharpProof.Attributes;

public sealed class Account
{
    public long Balance;
    public long Overdraft;

    [EnforcePure]
    public long Available(Account guarantor, long reserved)
    {
        long own = Balance + Overdraft;
        long backing = 0;
        if (guarantor != null)
        {
            backing = AtLeastZero(guarantor.Balance);
        }
        return own + backing - reserved;
    }

    private static long AtLeastZero(long amount) => amount < 0 ? 0 : amount;
}
