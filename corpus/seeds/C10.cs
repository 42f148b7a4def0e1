// Fails: negating a negative offset wraps at offset = int.MinValue, so the distance is negative.
using SharpProof.Attributes;

public static class Seeking
{
    public static int Skip(int distance, bool backwards)
    {
        Contract.Requires(distance >= 0);
        return backwards ? -distance : distance;
    }

    public static int Seek(int offset)
    {
        bool backwards = offset < 0;
        int distance = offset < 0 ? -offset : offset;
        return Skip(distance, backwards);
    }
}
