// Holds: the wrapped position is a valid index, since the only other way out is an exception.
using System;
using SharpProof.Attributes;

public static class Rings
{
    public static int Advance([NotNull] int[] slots, int position)
    {
        Contract.Requires(position >= 0);
        Contract.Ensures(Contract.Result<int>() >= 0 && Contract.Result<int>() < slots.Length);
        if (position >= slots.Length)
        {
            throw new InvalidOperationException("The position is outside the ring.");
        }
        int next = position + 1;
        int first = 0;
        return next == slots.Length ? first : next;
    }
}
