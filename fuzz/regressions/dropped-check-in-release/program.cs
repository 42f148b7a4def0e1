public static class P {
  public static uint Run(uint v0) => v0 ^ checked(4294967295u + v0);
}
