using SharpProof.Attributes;
public static class P {
  [AllowedExceptions()]
  public static void Run() {
    short v5 = 0;
    int v6 = checked((v5 | 1) + 2147483647);
  }
}
