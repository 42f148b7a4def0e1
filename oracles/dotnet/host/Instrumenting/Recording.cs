namespace Sharpgate.Host;

/// <summary>What the numbers in an instrumented program stand for.</summary>
internal sealed class Plan
{
    public List<string> CallableNames { get; } = [];

    public List<(string Kind, Location Location)> Clauses { get; } = [];

    public List<Location> Sites { get; } = [];
}

/// <summary>What the probes saw during one call.</summary>
internal sealed class Recording(Plan plan, MethodBase entry)
{
    private readonly record struct Check(int Frame, int Clause, string Result);

    private readonly Dictionary<int, int> markedSites = [];
    private readonly List<Check> own = [], callees = [];
    private readonly HashSet<Check> seen = [];
    private readonly SortedSet<int> reached = [];
    private bool entered;

    public bool InClause { get; set; }

    public bool Locked { get; set; }

    public Effects? Effects { get; set; }

    public bool MayBeEntry(int callable) => !entered && plan.CallableNames[callable] == entry.Name;

    /// <summary>The body of an async method runs as its state machine's MoveNext.</summary>
    public bool ClaimEntry(MethodBase? running) =>
        entered = running is not null && (running.HasSameMetadataDefinitionAs(entry) || running.DeclaringType?.Name == StateMachineName);

    private string? StateMachineName =>
        entry.GetCustomAttribute<System.Runtime.CompilerServices.StateMachineAttribute>()?.StateMachineType.Name;

    public void MarkSite(int callable, int site) => markedSites[callable] = site;

    public int TakeSite(int callable) => markedSites.Remove(callable, out int site) ? site : Probe.UnknownSite;

    public void Add(int frame, int clause, string result)
    {
        var check = new Check(frame, clause, result);
        reached.Add(frame);
        if (frame == Probe.EntryFrame)
        {
            own.Add(check);
        }
        else if (result != "held" && seen.Add(check))
        {
            callees.Add(check);
        }
    }

    /// <param name="recording">Null if the program has nothing to record.</param>
    public static void Write(Utf8JsonWriter json, Recording? recording)
    {
        json.WriteStartObject();
        json.WriteArray("own", recording?.own ?? [], check => recording!.Write(json, check));
        json.WriteArray("callees", recording?.callees ?? [], check => recording!.Write(json, check));
        json.WriteBoolean("locked", recording is { Locked: true });
        if (recording?.Effects is { } effects)
        {
            json.WriteArray("reached", recording.reached.Where(site => site >= 0), site => Position.Write(json, null, recording.Site(site)));
            json.WriteBoolean("shared", effects.Shared);
            json.WriteBoolean("unplaced", effects.Unplaced);
            json.WriteBoolean("created", effects.Created);
        }
        json.WriteEndObject();
    }

    private Location Site(int site) => plan.Sites[site];

    private void Write(Utf8JsonWriter json, Check check)
    {
        json.WriteStartObject();
        json.WriteString("kind", plan.Clauses[check.Clause].Kind);
        Position.Write(json, "position", plan.Clauses[check.Clause].Location);
        json.WriteString("result", check.Result);
        if (check.Frame >= 0)
        {
            Position.Write(json, "call_site", plan.Sites[check.Frame]);
        }
        json.WriteEndObject();
    }
}
