namespace Sharpgate.Host;

/// <summary>One program of a request.</summary>
internal sealed record Case(int Index, string Source, Call[] Calls)
{
    public static Case Read(JsonElement program, int index) =>
        new(index, program.Text("source"), [.. program.Items("calls").Select((call, position) => new Call(position, call))]);
}

/// <summary>One call of a program, as the request describes it.</summary>
internal sealed class Call(int index, JsonElement json)
{
    private readonly JsonProperty arguments = json.GetProperty("arguments").Variant();

    public int Index { get; } = index;

    public string TypeName { get; } = json.Text("type_name");

    /// <summary>A name, which may be followed by parameter types in parentheses.</summary>
    public string Method { get; } = json.Text("method");

    public string MethodName => Method.Split('(')[0].Trim();

    public JsonElement Receiver { get; } = json.GetProperty("receiver");

    public JsonElement Statics { get; } = json.GetProperty("statics");

    public string? ArgumentText => arguments.Name == "text" ? arguments.Value.GetString() : null;

    public JsonElement[] ArgumentValues => [.. arguments.Value.EnumerateArray()];

    /// <summary>Whether the parameter types that the call names, if any, are these.</summary>
    public bool Admits(IEnumerable<string> parameterTypes) =>
        !Method.Contains('(') || Bare(Method) == Bare($"{MethodName}({string.Join(',', parameterTypes)})");

    public T Only<T>(IReadOnlyList<T> candidates) => candidates.Count switch
    {
        1 => candidates[0],
        0 => throw new BadCall($"{TypeName} has no method {Method} that takes these arguments", Index),
        _ => throw new BadCall($"{TypeName}.{Method} is ambiguous; add the parameter types, as in {MethodName}(int, string)", Index),
    };

    private static string Bare(string signature) => signature.Replace(" ", "").Replace("global::", "");
}

/// <summary>The request asks for a call that cannot be made.</summary>
internal sealed class BadCall(string message, int? call = null) : Exception(message)
{
    public int? Call { get; } = call;
}
