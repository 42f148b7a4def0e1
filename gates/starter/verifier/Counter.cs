// A starter seed. It is Refuted: the method writes a static field.
using SharpProof.Attributes;

public static class Counter
{
    private static int calls;

    [EnforcePure]
    public static int Next(int step)
    {
        calls += step;
        return calls;
    }
}
