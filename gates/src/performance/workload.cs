
public sealed class Ledger
{
    private const int Ceiling = 7000;
    private readonly int[] entries = new int[16];
    private int count;

    [EnforcePure]
    public int Count() => count;

    [EnforcePure]
    [ZeroAllocations]
    public static int Clamp(int value, int least, int greatest)
    {
        if (value < least)
        {
            return least;
        }
        return value > greatest ? greatest : value;
    }

    [DoesNotThrow]
    public static int Share(int amount, int parts)
    {
        if (parts <= 0)
        {
            return 0;
        }
        return Clamp(amount, 0, Ceiling) / parts;
    }

    [ZeroAllocations]
    public bool TryAdd(int amount)
    {
        if (count >= entries.Length)
        {
            return false;
        }
        entries[count] = Clamp(amount, -Ceiling, Ceiling);
        count++;
        return true;
    }

    [EnforcePure]
    public long Total()
    {
        long total = 0;
        for (int index = 0; index < count; index++)
        {
            total += entries[index];
        }
        return total;
    }

    [AllowedCapabilities(SharpProofCapability.None)]
    public static int Distance(int from, int to) => Math.Abs(to - from);

    public string Describe(string owner)
    {
        string state = Total() < 0 ? "owes" : "has";
        return string.Concat(owner, state);
    }
}
