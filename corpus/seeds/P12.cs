// Fails: Magnitude should be positive, but narrowing 128 gives -128 for reading = sbyte.MinValue.
using SharpProof.Attributes;

public static class Sensors
{
    [return: Positive]
    public static sbyte Magnitude(sbyte reading)
    {
        Contract.Requires(reading != 0);
        bool negative = reading < 0;
        int flipped = -reading;
        return negative ? unchecked((sbyte)flipped) : reading;
    }
}
