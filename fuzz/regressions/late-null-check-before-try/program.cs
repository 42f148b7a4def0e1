using System;
public class T0 { public int F1; }
public static class P {
  public static void Run(uint v0, T0 v1) {
    v1.F1 ^= checked((int)v0);
    try { } catch (ArithmeticException) { }
  }
}
