using System;
using SharpProof.Attributes;
class C
{
    static int S;
    static long M(int[] a, uint n, object o)
    {
        Contract.Requires(a != null);
        Contract.Ensures(Contract.Result<long>() >= Contract.Old(n));
        for (int i = 0; i < 2; i++) { if (a[i] == 0) continue; S += a[i]--; }
        switch (n) { case 1: goto default; default: break; }
        lock (o) do n >>= 1; while (n > 9);
        if (o is null) throw new Exception("o");
        return checked((a.Length) - n * (sbyte)S);
    }
    static void N(int[] a) { try { foreach (var x in a) M(a, 1, () => x); } finally { } }
}
