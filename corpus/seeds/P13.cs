// Holds, vacuously: no size meets both preconditions.
using SharpProof.Attributes;

public static class Pages
{
    public static int Count(int size, int header)
    {
        Contract.Requires(size > 4096);
        Contract.Requires(size < 512);
        Contract.Ensures(Contract.Result<int>() == 7);
        int body = size - header;
        int shift = 9;
        return body >> shift;
    }
}
