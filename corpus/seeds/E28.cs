// Fails: for times = 1 it writes any list that is not empty, through an interface.
using System.Collections.Generic;
using SharpProof.Attributes;

public static class Orders
{
    [EnforcePure]
    public static void Turn(List<int> items, int times)
    {
        if (times > 0 && items.Count > 0) SwapEnds(items);
    }

    private static void SwapEnds<T>(IList<T> items)
    {
        int last = items.Count - 1;
        T first = items[0];
        items[0] = items[last];
        items[last] = first;
    }
}
