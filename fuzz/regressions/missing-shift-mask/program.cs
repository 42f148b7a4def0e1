using SharpProof.Attributes;
public static class P {
  [return: InRange(-28, -27)]
  public static long Run([InRange(-28, -27)] sbyte v2) => v2 << 64;
}
