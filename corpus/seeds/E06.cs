// Fails: Swapped is claimed pure, but it writes to the caller's array, as with pair = { 1, 2 }.
using SharpProof.Attributes;

public static class Pairs
{
    [EnforcePure]
    public static int[] Swapped(int[] pair)
    {
        int first = 0;
        int second = 1;
        if (pair != null && pair.Length == 2)
        {
            Exchange(pair, first, second);
        }
        return pair;
    }

    private static void Exchange(int[] items, int i, int j)
    {
        int held = items[i];
        items[i] = items[j];
        items[j] = held;
    }
}
