// Holds: under its companion's precondition, Advance moves Position forward by the step.
using SharpProof.Attributes;

public sealed class Cursor
{
    public int Position;

    public long Advance(int step)
    {
        long before = Position;
        long after = before + step;
        Position = (int)after;
        return after;
    }
}

[ContractFor(typeof(Cursor))]
public static class CursorContracts
{
    public static long Advance(Cursor cursor, int distance)
    {
        Contract.Requires(distance > 0);
        Contract.Ensures(Contract.Result<long>() > Contract.Old(cursor.Position));
        Contract.Ensures(cursor.Position == Contract.Old(cursor.Position) + distance);
        return 0;
    }
}
