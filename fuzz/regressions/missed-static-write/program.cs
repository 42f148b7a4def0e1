using SharpProof.Attributes;
public static class P {
  public static byte S0;
  public static long Run(int v1) {
    Contract.Requires(S0 == 7);
    Contract.Ensures(Contract.Result<long>() != 0);
    var v2 = S0 >>>= v1;
    return S0;
  }
}
