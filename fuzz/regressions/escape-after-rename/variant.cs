using @SharpProof.@Attributes;
public enum @E0 : int { @K0 = 8, @K1 = 1818557409, @K2 = 2147483645, @K3 = 6 }
public static class @P {
  public static ushort @O0Renamed(uint @v0) {
    @Contract.@Requires(@v0 == 227u || @v0 == 1341938236u || @v0 >= 4294967295u && @v0 <= 4294967295u);
    return unchecked((ushort)-(ushort)1);
  }
  public static ushort @O0Renamed(ushort @v0Renamed) => (ushort)-@v0Renamed;
  public static short @M2(ushort @v0Renamed, short[] @v1Renamed, long @v2) {
    @v0Renamed |= (ushort)(@v0Renamed ^ 944054348);
    ushort[] @v3Renamed = default(ushort[]);
    return (short)(((@v3Renamed == null ? 2 : 0) - (int)@v2 ^ (@v1Renamed == null ? 2 : 0)) + @v0Renamed);
  }
  public static long @M3Renamed(ushort @v0Renamed, long[] @v1Renamed, long[] @v2) {
    @E0 @v3 = (@E0)(ushort)@v0Renamed;
    if (@v3 < @E0.@K3) return @v3 - @v3;
    ushort[] @v4 = null;
    return (@v4 == null ? 7 : 0) + @v2[1] ^ (@v1Renamed == null ? 8 : 0);
  }
  [ZeroAllocations]
  [AllowedCapabilities(@SharpProofCapability.@None)]
  public static long @RunRenamed(short @v0, short[] @v1Renamed) {
    @Contract.@Requires(@v0 >= -2 && @v0 <= 9);
    @Contract.@Requires(@v1Renamed == null || @v1Renamed.@Length == 0);
    @Contract.@Ensures(@Contract.@Result<long>() != -2L);
    @Contract.@Ensures(@Contract.@Old(@v0) != -2 || @Contract.@Result<long>() <= -3L);
    @Contract.@Ensures(@Contract.@Old(@v0) != -2 || @v1Renamed == null != true);
    @Contract.@Ensures(@Contract.@Old(@v0) != -2 || @v1Renamed == null != false);
    @v0 += (short)(@v0 & (short)0);
    @E0[] @v2 = default(@E0[]);
    (new short[2])[@v0 & 1] = @v0;
    if ((@v0 ^ (short)-32766) != -32761) return checked((long)@v0);
    @v0 += (short)@v2[(@v0 += @v0) & 1];
    @v0 ^= @v0;
    (new short[2])[0] = (short)((short)7 | @v0);
    switch ((new @E0[4])[(ushort)@v0 & 1]) {
      case @E0.@K0: (new short[2])[0] = (short)@O0Renamed((ushort)@v0); break;
      case (@E0)(-2069948426): case @E0.@K1:
        @E0 @v3 = (@E0)(@v0 ^= @v0);
        @v0 ^= (short)(int)@v3;
        break;
      case @E0.@K2: ++(new @E0[2])[1]; break;
      default: (new @E0[4])[(ushort)@M2((ushort)58117, @v1Renamed, @v0) & 1] = (@E0)@v0; break;
    }
    var @v4Renamed = @M3Renamed((ushort)@v0, null, new long[4]);
    if (@v4Renamed == 2147483648L) {
      object @v5 = new object();
    }
    if (@v4Renamed < 9223372036854775806L) {
      lock ("a") { }
    }
    return @v4Renamed - (@v2 == null ? 8 : 0) + (@v1Renamed == null ? 3 : 0) + @v0;
  }
}
