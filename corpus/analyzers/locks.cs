using System;

namespace Snippets;

public static class LocksCases
{
    public static void Weak(Action work)
    {
        lock (typeof(string))
        {
            work();
        }
    }
}
