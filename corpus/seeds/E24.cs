// Fails: Days is claimed not to throw, but month = 13 reaches the throw statement.
using System;
using SharpProof.Attributes;

public static class Months
{
    [DoesNotThrow]
    public static int Days([InRange(1, 13)] int month, int year)
    {
        bool leap = year % 4 == 0;
        bool known = month <= 12;
        if (!known)
        {
            throw new Exception("No such month.");
        }
        switch (month)
        {
            case 2:
                return February(leap);
            case 4:
            case 6:
            case 9:
            case 11:
                return 30;
            default:
                return 31;
        }
    }

    private static int February(bool leap) => leap ? 29 : 28;
}
