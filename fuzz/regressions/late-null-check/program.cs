public class T1 { public int F1; }
public static class P {
  public static void Run(char v0, T1 v2) => v2.F1 -= v0 / v0;
}
