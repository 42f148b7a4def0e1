// A starter seed. Add files on which your rules fire, and files on which they nearly do.
using System;
using System.Collections.Generic;

public sealed class Basket
{
    private readonly Dictionary<string, int> counts = new Dictionary<string, int>();

    public void Add(string item, int count)
    {
        if (count <= 0)
        {
            throw new ArgumentOutOfRangeException(nameof(count), "The count must be positive.");
        }
        counts.TryGetValue(item, out int before);
        counts[item] = before + count;
    }

    public int Total()
    {
        int total = 0;
        foreach (int count in counts.Values)
        {
            total += count;
        }
        return total;
    }
}
