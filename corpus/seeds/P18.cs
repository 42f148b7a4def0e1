// Fails: milliseconds should not be fewer than seconds, but the product wraps as an int before it
// is widened, as for seconds = 2147484.
using SharpProof.Attributes;

public static class Durations
{
    public static long Milliseconds([Positive] int seconds, ushort extra)
    {
        Contract.Ensures(Contract.Result<long>() >= seconds);
        long whole = seconds * 1000;
        long fraction = extra % 1000;
        return whole + fraction;
    }
}
