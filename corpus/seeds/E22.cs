// Holds: Qualify is pure and never throws, by the specifications of string.Concat and Length.
using SharpProof.Attributes;

public static class Names
{
    [EnforcePure]
    [DoesNotThrow]
    public static string Qualify(string scope, string name)
    {
        bool scoped = scope != null && scope.Length > 0;
        string separator = ".";
        if (!scoped)
        {
            return name;
        }
        return Join(scope, separator, name);
    }

    private static string Join(string left, string separator, string right)
    {
        string prefix = string.Concat(left, separator);
        return string.Concat(prefix, right);
    }
}
