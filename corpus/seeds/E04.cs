// Fails: Peek is claimed pure, but it writes a field of its receiver when advance = true.
using SharpProof.Attributes;

public sealed class Cursor
{
    public int Offset;

    [EnforcePure]
    public int Peek(int distance, bool advance)
    {
        int origin = Offset;
        int step = distance & 0xFF;
        if (advance)
        {
            MoveTo(origin + step);
        }
        return origin + step;
    }

    private void MoveTo(int offset)
    {
        Offset = offset;
    }
}
