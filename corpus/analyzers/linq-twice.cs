using System.Collections.Generic;
using System.Linq;

namespace Snippets;

public static class LinqTwiceCases
{
    public static int Mean(IEnumerable<int> items)
    {
        int sum = items.Sum();
        return sum / items.Count();
    }

    public static int Spread(IEnumerable<int> items)
    {
        int[] all = items.ToArray();
        return all.Max() - all.Min();
    }
}
