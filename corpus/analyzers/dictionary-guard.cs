using System.Collections.Generic;

namespace Snippets;

public static class DictionaryGuardCases
{
    public static void Forget(Dictionary<string, int> ages, string name)
    {
        if (ages.ContainsKey(name))
        {
            ages.Remove(name);
        }
    }

    public static void Learn(Dictionary<string, int> ages, string name, int age)
    {
        if (!ages.ContainsKey(name))
        {
            ages.Add(name, age);
        }
    }
}
