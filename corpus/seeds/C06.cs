// Fails: Tail names Slice's arguments the wrong way round, which breaks start <= end when
// length = 1.
using SharpProof.Attributes;

public static class Slices
{
    public static int Slice(int stride, int start, int end)
    {
        Contract.Requires(start <= end);
        return (end - start) * stride;
    }

    public static int Tail(byte length)
    {
        int middle = length / 2;
        int stride = 4;
        return Slice(stride, end: middle, start: length);
    }
}
