using System.Runtime.Versioning;

namespace Snippets;

public static class PlatformNamesCases
{
    [SupportedOSPlatform("windoze")]
    public static void Misspelt()
    {
    }

    [ObsoletedOSPlatform("linux")]
    public static void Old()
    {
    }

    [SupportedOSPlatform("linux")]
    public static void Caller() => Old();
}
