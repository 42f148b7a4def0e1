// Holds: Consume lowers its parameter by what it returns; Old gives the value at entry.
using SharpProof.Attributes;

public static class Quotas
{
    public static uint Consume(uint budget, uint wanted)
    {
        Contract.Ensures(budget + Contract.Result<uint>() == Contract.Old(budget));
        Contract.Ensures(budget <= Contract.Old(budget));
        bool enough = wanted <= budget;
        uint granted = budget;
        if (enough)
        {
            granted = wanted;
        }
        budget -= granted;
        return granted;
    }
}
