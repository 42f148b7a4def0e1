// Fails: Token is claimed not to allocate, but it creates an object for shared = null.
using SharpProof.Attributes;

public static class Tokens
{
    [ZeroAllocations]
    public static object Token(object shared, bool exclusive)
    {
        bool missing = shared == null;
        bool reusable = !exclusive;
        if (CanShare(missing, reusable))
        {
            return shared;
        }
        return new object();
    }

    private static bool CanShare(bool missing, bool reusable) => reusable && !missing;
}
