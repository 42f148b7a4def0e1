// Holds: Collect needs no capability, by the specification of List<T>.Add.
using System.Collections.Generic;
using SharpProof.Attributes;

public static class Digits
{
    [AllowedCapabilities(SharpProofCapability.None)]
    public static int Collect(List<int> digits, int number)
    {
        int rest = number;
        int count = 0;
        do
        {
            digits.Add(Lowest(rest));
            rest /= 10;
            count++;
        }
        while (rest != 0);
        return count;
    }

    private static int Lowest(int number) => number % 10;
}
