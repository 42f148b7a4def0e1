using System.Collections.Generic;

namespace Snippets;

public static class SetGuardCases
{
    public static void Note(HashSet<int> seen, int item)
    {
        if (!seen.Contains(item))
        {
            seen.Add(item);
        }
    }
}
