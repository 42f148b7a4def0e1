// Holds: Squares is pure, since its loop fills a fresh array.
using SharpProof.Attributes;

public static class Tables
{
    [EnforcePure]
    public static long[] Squares(byte count, int start)
    {
        int length = count + 1;
        long value = start;
        long[] table = new long[length];
        for (int i = 0; i < length; i++)
        {
            table[i] = Square(value);
            value++;
        }
        return table;
    }

    private static long Square(long value) => value * value;
}
