using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Snippets;

public static class Tables
{
    public static Dictionary<int, string> Names() => new Dictionary<int, string> { [1] = "one", [1] = "uno" };

    [ModuleInitializer]
    public static void Start()
    {
    }
}
