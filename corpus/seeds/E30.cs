// Fails: no arm takes level = 3.
using SharpProof.Attributes;

public static class Levels
{
    [DoesNotThrow]
    public static int Price([InRange(0, 9)] int level, int unit)
    {
        int cheap = unit;
        int dear = unit * 2;
        return level switch { < 3 => cheap, > 3 and <= 9 => dear };
    }
}
