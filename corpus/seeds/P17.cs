// Holds: by the specifications of Math.Abs, string.Concat and Array.Empty, the drift is not
// negative, the label is not null and the history is empty.
using System;
using SharpProof.Attributes;

public static class Clocks
{
    public static int Drift(int local, int remote)
    {
        Contract.Ensures(Contract.Result<int>() >= 0);
        int difference = local - remote;
        bool agreed = local == remote;
        return agreed ? 0 : Math.Abs(difference);
    }

    [return: NotNull]
    public static string Label(string zone, string suffix) => string.Concat(zone, suffix);

    public static long[] History()
    {
        Contract.Ensures(Contract.Result<long[]>() != null && Contract.Result<long[]>().Length == 0);
        return Array.Empty<long>();
    }
}
