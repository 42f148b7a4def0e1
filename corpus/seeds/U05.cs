// Unsupported: floating point. The square is claimed not negative, which fails for x = double.NaN.
using SharpProof.Attributes;

public static class Vectors
{
    public static double SquaredLength(double x, double y)
    {
        Contract.Ensures(Contract.Result<double>() >= 0);
        double across = x * x;
        double down = y * y;
        return across + down;
    }
}
