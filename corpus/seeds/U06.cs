// Unsupported: a member of a base class without source. Remaining is claimed pure, which is up to
// that class and to whatever overrides it.
using System.IO;
using SharpProof.Attributes;

public class Chunk : MemoryStream
{
    [EnforcePure]
    public long Remaining(int reserved, int trailer)
    {
        long held = reserved;
        long tail = trailer;
        return Length - held - tail;
    }
}
