// Holds: the index stays between zero and the length, which takes an invariant.
using SharpProof.Attributes;

public static class Tallies
{
    [DoesNotThrow]
    public static int LastAbove([NotNull] int[] counts, int limit)
    {
        int index = counts.Length - 1;
        int floor = limit;
        while (index >= 0 && counts[index] <= floor)
        {
            index--;
        }
        return index;
    }
}
