// C# 5, with a use for each form that writes newer syntax.
using System;

class Probe : Logged
{
    int size;
    Probe() { size = 1; }
    int Size { get { return size; } }
    static void Fail() { throw new FormatException(); }
    static bool IsNull<T>(T value) { return value == null; }

    public static string Run()
    {
        Probe probe = new Probe();
        var handle = IntPtr.Zero;
        var pair = ValueTuple.Create(1, "a");
        if (probe != null) probe.ToString();
        Say(Pair(probe.Size == 1, probe.Size > 0) + Math.Abs(-1) + handle + pair.Item2 + IsNull(probe));
        return Said();
    }
}
