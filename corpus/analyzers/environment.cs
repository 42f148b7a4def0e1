using System.Diagnostics;
using System.Threading;

namespace Snippets;

public static class EnvironmentCases
{
    public static int Process() => System.Diagnostics.Process.GetCurrentProcess().Id;

    public static string Program() => System.Diagnostics.Process.GetCurrentProcess().MainModule.FileName;

    public static int Worker() => Thread.CurrentThread.ManagedThreadId;

    public static void Never() => Debug.Assert(false, "It cannot happen.");
}
