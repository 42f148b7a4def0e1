namespace Sharpgate.Host;

/// <summary>
/// Answers the requests of <c>oracles/src/dotnet/analyst.rs</c>. That end sees to it that analyzers
/// are loaded first, and that a unit is open before anything is asked about it.
/// </summary>
internal sealed class Analyst(string referenceFolder, Channel channel, Watchdog watchdog)
{
    private readonly AnalyzerLoader loader = new();
    private AnalyzerSet analyzers = null!;
    private Unit unit = null!;
    private (string Json, Settings Value)? settings;

    public void Answer(JsonProperty question)
    {
        JsonElement request = question.Value;
        switch (question.Name)
        {
            case "load":
                watchdog.BeginAnalysis();
                AddResult(json => (analyzers = new AnalyzerSet(request, loader)).Write(json));
                break;
            case "open":
                AddResult(json =>
                {
                    unit = new Unit(request.GetProperty("files"), SettingsOf(request.GetProperty("settings")));
                    json.WriteArray("Ok", unit.Settings.Arguments.ParseOptions.PreprocessorSymbolNames, json.WriteStringValue);
                });
                break;
            case "analyze":
                watchdog.BeginAnalysis();
                channel.Add(json => new Analysis(unit, unit.With(request.GetProperty("changes")), analyzers).Write(json, request));
                break;
            case "facts":
                CSharpCompilation compilation = unit.Baseline;
                FactsRequest.Write(compilation, [compilation.SyntaxTrees[request.GetInt32()]], channel);
                break;
            case "compare":
                channel.Add(json => Equivalence.Write(json, unit.Baseline, unit.With(request), watchdog));
                break;
            case "portable":
                channel.Add(json => Portable.Write(json, unit, unit.Baseline));
                break;
            case "retention":
                channel.Add(json => new Costs(unit, analyzers, watchdog).WriteRetention(json, request));
                break;
            case "cancellation":
                channel.Add(json => new Costs(unit, analyzers, watchdog).WriteCancellation(json));
                break;
            default:
                throw new InvalidDataException($"unknown question {question.Name}");
        }
    }

    private Settings SettingsOf(JsonElement request)
    {
        string json = request.GetRawText();
        if (settings?.Json != json)
        {
            settings = (json, new Settings(request, referenceFolder, analyzers, loader));
        }
        return settings.Value.Value;
    }

    /// <param name="write">Writes the property <c>Ok</c>, once nothing can be rejected any more.</param>
    private void AddResult(Action<Utf8JsonWriter> write) => channel.Add(json =>
    {
        json.WriteStartObject();
        try
        {
            write(json);
        }
        catch (Rejection rejection)
        {
            json.WriteString("Err", rejection.Message);
        }
        json.WriteEndObject();
    });
}
