// Fails: MoveTo lists no write to an argument, but for any amount above zero and up to Balance it
// adds to other.Balance.
using SharpProof.Attributes;

public sealed class Purse
{
    public int Balance;

    [EffectContract(SharpProofEffect.ReadsReceiverState | SharpProofEffect.WritesReceiverState | SharpProofEffect.ReadsArgumentState, Complete = true)]
    public void MoveTo([NotNull] Purse other, int amount)
    {
        bool isUseful = amount > 0;
        bool isCovered = amount <= Balance;
        if (isUseful && isCovered)
        {
            Balance -= amount;
            Credit(other, amount);
        }
    }

    private static void Credit(Purse purse, int amount) => purse.Balance += amount;
}
