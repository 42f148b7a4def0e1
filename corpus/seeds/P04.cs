// Fails: Brighten should never darken, but += wraps the byte for level = 255, boost = 2.
using SharpProof.Attributes;

public static class Pixels
{
    public static byte Brighten(byte level, byte boost)
    {
        Contract.Ensures(Contract.Result<byte>() >= level);
        byte result = level;
        byte half = (byte)(boost >> 1);
        result += half;
        return result;
    }
}
