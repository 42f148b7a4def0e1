// Fails: Next is allowed no capability, but its callee takes a lock when shared = true.
using SharpProof.Attributes;

public sealed class Sequence
{
    public long Current;

    [AllowedCapabilities(SharpProofCapability.None)]
    public long Next(sbyte stride, bool shared)
    {
        long step = stride;
        bool alone = !shared;
        if (alone)
        {
            Current += step;
            return Current;
        }
        return AdvanceSafely(step);
    }

    private long AdvanceSafely(long step)
    {
        lock (this)
        {
            Current += step;
            return Current;
        }
    }
}
