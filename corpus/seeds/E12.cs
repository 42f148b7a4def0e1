// Holds: Mean never throws, since both a zero divisor and int.MinValue / -1 are ruled out.
using SharpProof.Attributes;

public static class Averages
{
    [DoesNotThrow]
    public static int Mean(int total, int count)
    {
        bool empty = count <= 0;
        int half = count / 2;
        if (empty)
        {
            return 0;
        }
        return Divide(total + half, count);
    }

    private static int Divide(int dividend, int divisor) => dividend / divisor;
}
