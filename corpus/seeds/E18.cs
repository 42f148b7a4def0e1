// Holds: Add takes a lock, which is the one capability that it is allowed.
using SharpProof.Attributes;

public sealed class Tally
{
    public int Hits;
    public int Misses;

    [AllowedCapabilities(SharpProofCapability.Synchronization)]
    public void Add(object gate, bool hit)
    {
        int gained = hit ? 1 : 0;
        int lost = hit ? 0 : 1;
        lock (gate)
        {
            Record(gained, lost);
        }
    }

    private void Record(int gained, int lost)
    {
        Hits += gained;
        Misses += lost;
    }
}
