// Unsupported: dynamic binding. Size is claimed not to throw, which fails for item = null.
using SharpProof.Attributes;

public static class Payloads
{
    [DoesNotThrow]
    public static int Size(dynamic item, int copies)
    {
        int header = 8;
        int count = copies + 1;
        int length = item.Length;
        return header + count * length;
    }
}
