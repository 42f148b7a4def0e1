using System.Collections.Generic;

namespace Snippets;

public static class DictionaryLookupCases
{
    public static int Age(Dictionary<string, int> ages, string name)
    {
        if (ages.ContainsKey(name))
        {
            return ages[name];
        }
        return -1;
    }
}
