using System;
using SharpProof.Attributes;
public class T0 { public ulong F0 = 8UL; public ulong F1 = 83UL; public byte F2 = 1; }
public class T1 { public ulong F0 = 16033225322015022913UL;
  public ulong[] M0(byte v0) {
    unchecked {
      try {
        if (P.S1 <= v0) {
          v0 += (byte)(ulong)v0;
          F0 &= v0;
        }
      } catch (Exception) {
        checked { v0 = (byte)v0; }
        P.S0--;
      }
    }
    return v0 < 1 ? new ulong[((byte)P.S1 & 3) + 2] : new ulong[((byte)F0 & 3) + 2];
  }
}
public static class P {
  public static ulong S0;
  public static ulong S1;
  public static int[] M1(ulong v0) {
    Contract.Requires(v0 >= 7UL && v0 <= 7UL);
    int v1 = (int)((byte)0 - v0 & (byte)(ulong)v0);
    const ulong v2 = 4782375360130507239UL;
    ulong v3 = v0--;
    return ((int)v3 ^ unchecked((int)v2)) + v1 + (int)v0 < 1260970471 ? new int[3] : new int[4];
  }
  [EnforcePure]
  [AllowedExceptions()]
  [AllowedCapabilities(SharpProofCapability.None)]
  public static ulong Run([InRange(3, 4)] ulong v0, [Positive] ulong v1, T0 v2) {
    Contract.Requires(v1 <= 2UL);
    Contract.Requires(v2 == null || v2.F0 >= 3UL && v2.F0 <= 4UL && v2.F1 == 0UL && v2.F2 == 2);
    Contract.Requires(S0 == 8UL);
    Contract.Requires(S1 == 7UL);
    Contract.Ensures(Contract.Old(v0) != 3UL || Contract.Old(v1) != 1UL || Contract.Result<ulong>() >= 3UL);
    Contract.Ensures(Contract.Result<ulong>() != 1UL);
    unchecked {
      new T0().F1 = 6UL;
      const bool v3 = false;
      if (v0 <= 4UL) v0--; else {
        try {
          ulong v4 = v2.F2--;
          new T0().F2 = (byte)S0;
          --v4;
          v1 ^= v4;
        } catch (Exception) { --new T0().F0; }
        new T0().F1 = S0;
      }
    }
    bool v5 = v0 == 4UL;
    int[] v6 = M1(v0: S1);
    ulong[] v7 = new T1().M0((byte)v1);
    (v1 > 2UL ? v6 : new int[2])[0] = -2147483646;
    if (v1 == 3UL) throw new InvalidOperationException();
    if (v1 > 1UL) {
      lock (v6) { }
    }
    return (v7[0] ^ (ulong)v6[1] ^ (ulong)(v5 ? 1 : 0)) + (ulong)(v2 == null ? 3 : 0) + v1 - v0;
  }
}
