// Fails: only OverflowException may escape Share, but total = 0, guests = 0, hosts = 0 divides by zero.
using System;
using SharpProof.Attributes;

public static class Bills
{
    [AllowedExceptions(typeof(OverflowException))]
    public static ushort Share(uint total, byte guests, byte hosts)
    {
        uint people = (uint)(guests + hosts);
        uint tip = total >> 3;
        return Narrow((total + tip) / people);
    }

    private static ushort Narrow(uint amount) => checked((ushort)amount);
}
