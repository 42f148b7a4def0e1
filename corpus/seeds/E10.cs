// Fails: Reserve is claimed not to allocate, but it creates an array for buffer = null, needed = 1.
using SharpProof.Attributes;

public static class Buffers
{
    [ZeroAllocations]
    public static char[] Reserve(char[] buffer, byte needed)
    {
        int capacity = buffer == null ? 0 : buffer.Length;
        int doubled = needed * 2;
        if (capacity >= needed)
        {
            return buffer;
        }
        return Create(doubled);
    }

    private static char[] Create(int capacity) => new char[capacity];
}
