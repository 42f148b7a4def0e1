// Holds: the copy is advanced, and the original is not.
using SharpProof.Attributes;

public struct Cursor
{
    public int Position;

    public void Advance(int steps) => Position += steps;
}

public static class Cursors
{
    public static int Peek(int start, int steps)
    {
        Contract.Ensures(Contract.Result<int>() == start);
        Cursor original = new Cursor { Position = start };
        Cursor copy = original;
        copy.Advance(steps);
        return original.Position;
    }
}
