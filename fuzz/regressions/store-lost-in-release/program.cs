public class T0 { public byte F1; }
public static class P {
  public static void Run(byte v0, T0 v1) {
    var v4 = v0++;
    try { v0 %= v0; } finally { v1.F1 = v0; }
  }
}
