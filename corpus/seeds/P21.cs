// Fails: the two are the same at exit when both name one variable.
using SharpProof.Attributes;

public static class Ranges
{
    public static void Reset(ref int start, ref int end, short origin)
    {
        Contract.Ensures(start != end);
        int first = origin;
        int last = origin + 1;
        start = first;
        end = last;
    }
}
