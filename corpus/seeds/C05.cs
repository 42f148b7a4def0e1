// Holds: masking and shifting keep both channels within [InRange(0, 255)].
using SharpProof.Attributes;

public static class Colours
{
    public static int Blend([InRange(0, 255)] int first, [InRange(0, 255)] int second)
    {
        return (first + second) / 2;
    }

    public static int Grey(uint pixel)
    {
        int alpha = (int)(pixel >> 24);
        int blue = (int)(pixel & 0xFF);
        return Blend(alpha, blue);
    }
}
