using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Snippets;

public static class InteropCases
{
    [DllImport("native")]
    public static extern int Name(StringBuilder name, [Out] string text);

    [DllImport("native", CharSet = CharSet.Unicode)]
    [DefaultDllImportSearchPaths(DllImportSearchPath.AssemblyDirectory)]
    private static extern int Open(string path);

    public static IntPtr Next(IntPtr address, int step) => checked(address + step);
}
