// Holds: arguments are evaluated left to right, so the second ticket is above the first.
using SharpProof.Attributes;

public static class Tickets
{
    public static int Gap(int earlier, int later)
    {
        Contract.Requires(earlier < later);
        return later - earlier;
    }

    public static int IssueTwo(short last, bool priority)
    {
        int next = last;
        int bonus = priority ? 10 : 0;
        return Gap(next++, next + bonus);
    }
}
