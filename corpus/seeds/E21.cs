// Fails: Drain lists only reads of static state, but its loop writes some as soon as it goes round,
// as it does for batches = 1.
using SharpProof.Attributes;

public static class Backlog
{
    public static int Pending;

    [EffectContract(SharpProofEffect.ReadsStaticState, Complete = true)]
    public static int Drain(byte batches)
    {
        int size = 16;
        int done = 0;
        while (done < batches)
        {
            Pending = Reduced(Pending, size);
            done++;
        }
        return done;
    }

    private static int Reduced(int pending, int size) => pending > size ? pending - size : 0;
}
