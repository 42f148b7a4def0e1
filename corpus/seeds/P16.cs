// Fails: Majority should follow any two equal votes, but it misses first = false, second = true,
// third = true.
using SharpProof.Attributes;

public static class Votes
{
    public static bool Majority(bool first, bool second, bool third)
    {
        Contract.Ensures(second != third || Contract.Result<bool>() == second);
        bool withSecond = first && second;
        bool withThird = first & third;
        return withSecond || withThird;
    }
}
