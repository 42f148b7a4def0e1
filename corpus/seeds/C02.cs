// Fails: Restart always passes Wait a negative delay, for any input.
using SharpProof.Attributes;

public static class Timers
{
    private const int Infinite = -1;

    public static int Wait(int milliseconds, int attempt)
    {
        Contract.Requires(milliseconds >= 0);
        return milliseconds + attempt;
    }

    public static int Restart(int failures)
    {
        int delay = Infinite;
        int attempt = failures + 1;
        return Wait(delay, attempt);
    }
}
