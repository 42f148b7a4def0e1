using System;
using SharpProof.Attributes;
public static class P {
  // return; }
	[AllowedExceptions(typeof(SystemException))]
  public static void Run() {
    // return; }
	global::System.Exception temporary = new Exception /* - */(); throw temporary	;
  }
}
