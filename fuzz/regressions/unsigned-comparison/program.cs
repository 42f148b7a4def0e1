using SharpProof.Attributes;
public static class P {
  public static ushort M1([Positive] ushort v0) => 0;
  public static long Run() {
    switch (3) {
      case 3: return M1(1);
    }
    return 0;
  }
}
