// Fails: the sum of two bytes is an int, so it picks the overload that limits its argument to 255,
// which red = 255, green = 1 exceeds.
using SharpProof.Attributes;

public static class Encoder
{
    public static int Emit(byte small) => small;

    public static int Emit(int wide)
    {
        Contract.Requires(wide <= 255);
        return wide;
    }

    public static int Brightness(byte red, byte green)
    {
        byte first = red;
        byte second = green;
        return Emit(first + second);
    }
}
