// Fails: given a List<int> with two items, it writes that list.
using System.Collections.Generic;
using SharpProof.Attributes;

public static class Orders
{
    [EnforcePure]
    public static void SwapEnds<T>(IList<T> items)
    {
        int last = items.Count - 1;
        T first = items[0];
        items[0] = items[last];
        items[last] = first;
    }
}
