using SharpProof.Attributes;

namespace Advisory;

public static class Tickets
{
    private static int issued;

    // SP0002: it writes a static field.
    [EnforcePure]
    public static void Restart() => issued = 0;

    public static int Issue([Positive] int count) => issued += count;

    // SP0027: the count is not positive.
    public static int Peek() => Issue(0);
}
