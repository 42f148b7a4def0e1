using System;
using SharpProof.Attributes;
public static class P {
  [AllowedExceptions(typeof(SystemException))]
  public static void Run() {
    throw new Exception();
  }
}
