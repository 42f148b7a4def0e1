// Holds: by induction, each call counts its argument down to zero.
using SharpProof.Attributes;

public static class Stairs
{
    public static uint Climb(byte steps)
    {
        Contract.Ensures(Contract.Result<uint>() == steps);
        byte rest = (byte)(steps - 1);
        uint one = 1;
        return steps == 0 ? 0 : Climb(rest) + one;
    }
}
