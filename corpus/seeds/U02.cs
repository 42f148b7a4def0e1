// Unsupported: an iterator. It is claimed not to allocate, which fails for any input.
using System.Collections.Generic;
using SharpProof.Attributes;

public static class Neighbours
{
    [ZeroAllocations]
    public static IEnumerable<int> Around(int centre)
    {
        int before = centre - 1;
        int after = centre + 1;
        yield return before;
        yield return after;
    }
}
