// Fails: the left operand is read before the right one changes it, so the result is one less than
// claimed for any input, such as count = 0, reset = false.
using SharpProof.Attributes;

public static class Counters
{
    public static int DoubledNext(short count, bool reset)
    {
        Contract.Ensures(reset || Contract.Result<int>() == 2 * (count + 1));
        int total = count;
        bool keep = !reset;
        total += ++total;
        return keep ? total : 0;
    }
}
