// Fails: Slope is claimed not to throw, but rise = int.MinValue with run = -1 overflows.
using SharpProof.Attributes;

public static class Gradients
{
    [DoesNotThrow]
    public static int Slope(int rise, int run)
    {
        bool vertical = run == 0;
        bool falling = rise < 0;
        if (vertical)
        {
            return Steepest(falling);
        }
        return rise / run;
    }

    private static int Steepest(bool falling) => falling ? int.MinValue : int.MaxValue;
}
