using System.Collections.Generic;
using System.Linq;

namespace Snippets;

public static class LinqListCases
{
    public static bool Some(List<int> items) => items.Any();

    public static int Head(IReadOnlyList<int> items) => items.First();

    public static bool Knows(Dictionary<string, int> ages, string name) => ages.Keys.Contains(name);
}
