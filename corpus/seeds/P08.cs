// Fails: a bucket should be in 0..15, but a remainder keeps its sign, as for key = -1, salt = 0.
using SharpProof.Attributes;

public static class Buckets
{
    [return: InRange(0, 15)]
    public static int Bucket(int key, sbyte salt)
    {
        int mixed = key ^ salt;
        int count = 16;
        return mixed % count;
    }
}
