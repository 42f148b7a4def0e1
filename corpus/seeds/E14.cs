// Holds: FromEnd never throws, since its precondition and its guard keep the index in bounds.
using SharpProof.Attributes;

public static class Lookups
{
    [DoesNotThrow]
    public static short FromEnd([NotNull] short[] samples, int back, short fallback)
    {
        int last = samples.Length - 1;
        bool ahead = back < 0;
        if (ahead || back > last)
        {
            return fallback;
        }
        return At(samples, last - back);
    }

    private static short At(short[] samples, int index) => samples[index];
}
