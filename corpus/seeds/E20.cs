// Holds: Observe reads and writes its receiver, and no more.
using SharpProof.Attributes;

public sealed class Extremes
{
    public int Lowest;
    public int Highest;

    [EffectContract(SharpProofEffect.ReadsReceiverState | SharpProofEffect.WritesReceiverState, Complete = true)]
    public void Observe(int sample)
    {
        bool newLow = sample < Lowest;
        bool newHigh = sample > Highest;
        Lowest = Pick(newLow, sample, Lowest);
        Highest = Pick(newHigh, sample, Highest);
    }

    private static int Pick(bool useNew, int candidate, int current) => useNew ? candidate : current;
}
