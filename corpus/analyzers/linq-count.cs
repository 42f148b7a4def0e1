using System.Collections.Generic;
using System.Linq;

namespace Snippets;

public static class LinqCountCases
{
    public static bool Some(IEnumerable<int> items) => items.Count() > 0;

    public static bool None(IEnumerable<int> items) => items.Count() == 0;

    public static bool Many(IEnumerable<int> items) => items.Count() > 1;

    public static int Size(int[] items) => items.Count();
}
