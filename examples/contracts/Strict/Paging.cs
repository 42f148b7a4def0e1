using SharpProof.Attributes;

namespace Strict;

public static class Paging
{
    [EnforcePure, DoesNotThrow]
    public static int Clamp(int page, int last)
    {
        Contract.Requires(last >= 0);
        Contract.Ensures(Contract.Result<int>() >= 0 && Contract.Result<int>() <= last);
        return page < 0 ? 0 : page > last ? last : page;
    }

    // This holds because the project checks for overflow.
    public static int Next(int page)
    {
        Contract.Ensures(Contract.Result<int>() > page);
        return page + 1;
    }
}
