// Holds: Hash allocates nothing, in its loop or in its callee.
using SharpProof.Attributes;

public static class Fnv
{
    private const uint Prime = 16777619;

    [ZeroAllocations]
    public static uint Hash(byte[] data)
    {
        uint hash = 2166136261;
        int index = 0;
        while (data != null && index < data.Length)
        {
            hash = Mix(hash, data[index]);
            index++;
        }
        return hash;
    }

    private static uint Mix(uint hash, byte next) => unchecked((hash ^ next) * Prime);
}
