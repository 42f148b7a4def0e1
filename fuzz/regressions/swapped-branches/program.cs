using SharpProof.Attributes;
public static class P {
  [return: InRange(-3, -3)]
  public static long Run(ulong v0) {
    Contract.Requires(v0 == 18446744073709551612UL);
    if (false) v0 ^= 1;
    return (long)v0;
  }
}
