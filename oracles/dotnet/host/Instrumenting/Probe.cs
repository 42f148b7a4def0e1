namespace Sharpgate.Host;

/// <summary>What instrumented code calls. Outside a recorded call it does nothing.</summary>
public static class Probe
{
    /// <summary>The value of <see cref="Enter"/> in the activation that the host itself called.</summary>
    internal const int EntryFrame = -1;

    /// <summary>The value of <see cref="Enter"/> where the caller left no mark.</summary>
    internal const int UnknownSite = -2;

    [ThreadStatic]
    internal static Recording? Recording;

    /// <summary>Null while a clause is being evaluated: what a clause calls is no part of the program's run.</summary>
    internal static Recording? Active => Recording is { InClause: false } recording ? recording : null;

    /// <summary>Says where this activation was called from.</summary>
    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    public static int Enter(int callable) => Active switch
    {
        null => UnknownSite,
        var recording when recording.MayBeEntry(callable) && recording.ClaimEntry(new System.Diagnostics.StackFrame(1).GetMethod()) => EntryFrame,
        var recording => recording.TakeSite(callable),
    };

    /// <summary>Marks the site of the next call of a callable. Always true.</summary>
    public static bool At(int callable, int site)
    {
        Active?.MarkSite(callable, site);
        return true;
    }

    public static T At<T>(int callable, int site, T value)
        where T : allows ref struct
    {
        At(callable, site);
        return value;
    }

    /// <summary>Whether to evaluate a clause or an old value. If so, <see cref="End"/> or <see cref="Record"/> follows.</summary>
    public static bool Begin()
    {
        Recording? recording = Active;
        recording?.InClause = true;
        return recording is not null;
    }

    public static void End() => Recording!.InClause = false;

    public static void Record(int frame, int clause, bool held) => Finish(frame, clause, held ? "held" : "false");

    public static void Threw(int frame, int clause) => Finish(frame, clause, "threw");

    public static void Skip(int frame, int clause) => Active?.Add(frame, clause, "not_evaluated");

    public static T Locking<T>(T gate)
    {
        if (gate is not null)
        {
            Active?.Locked = true;
        }
        return gate;
    }

    private static void Finish(int frame, int clause, string result)
    {
        End();
        Recording!.Add(frame, clause, result);
    }
}
