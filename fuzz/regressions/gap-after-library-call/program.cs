public struct T0 { }
public static class P {
  public static void Run(string v3) {
    v3 += v3;
    T0 v5 = new T0();
  }
}
