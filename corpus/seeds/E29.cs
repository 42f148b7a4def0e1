// Holds: it only reads the list that it is given, and fills one of its own.
using System.Collections.Generic;
using SharpProof.Attributes;

public static class Filters
{
    [EnforcePure]
    public static List<int> Above(List<int> values, int limit)
    {
        var kept = new List<int>();
        int floor = limit;
        foreach (int value in values)
        {
            if (value > floor) kept.Add(value);
        }
        return kept;
    }
}
