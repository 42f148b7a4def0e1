using System.Collections.Generic;

namespace Snippets;

public static class ConcreteTypeCases
{
    public static int Count(int item)
    {
        IList<int> items = new List<int>();
        items.Add(item);
        return items.Count;
    }
}
