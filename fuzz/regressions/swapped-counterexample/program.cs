using System;
using SharpProof.Attributes;
public static class P {
  [AllowedExceptions()]
  public static void Run(ulong v0) {
    if (false) throw new InvalidOperationException();
  }
}
