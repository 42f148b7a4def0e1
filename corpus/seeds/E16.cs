// Holds: only InvalidOperationException, thrown, and OverflowException, from the checked sum and
// from Math.Abs, escape Deposit.
using System;
using SharpProof.Attributes;

public static class Ledger
{
    [AllowedExceptions(typeof(InvalidOperationException), typeof(OverflowException))]
    public static int Deposit(int balance, int amount, bool frozen)
    {
        bool open = !frozen;
        int size = Math.Abs(amount);
        int fee = size / 100;
        int credit = size & int.MaxValue;
        if (!open)
        {
            throw new InvalidOperationException("The account is frozen.");
        }
        return checked(balance + credit - fee);
    }
}
