using System;
using System.Runtime.Versioning;

namespace Snippets;

public static class PlatformCases
{
    public static void Guarded()
    {
        if (OperatingSystem.IsWindowsVersionAtLeast(10, 0))
        {
            Chime(440);
        }
    }

    public static void Bare() => Chime(880);

    [SupportedOSPlatform("windows")]
    private static void Chime(int pitch) => Console.Beep(pitch, 100);
}
