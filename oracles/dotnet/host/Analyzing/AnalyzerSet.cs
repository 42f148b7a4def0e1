using System.Collections.Immutable;
using System.Globalization;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Sharpgate.Host;

/// <summary>The analyzers under test, and those of their rules that were asked for.</summary>
internal sealed class AnalyzerSet
{
    // It measures every method as a compilation starts, which was most of the cost of analysing one member.
    private const string CodeMetrics = "Microsoft.CodeQuality.Analyzers.Maintainability.CodeMetrics.CodeMetricsAnalyzer";

    private readonly (DiagnosticAnalyzer Analyzer, DiagnosticDescriptor[] Rules)[] chosen;
    private readonly DiagnosticAnalyzer[] suppressors;
    private readonly HashSet<string> ids;

    public AnalyzerSet(JsonElement request, AnalyzerLoader loader)
    {
        string[] paths = request.Texts("paths"), wanted = request.Texts("rules");
        Array.ForEach(paths, loader.AddDependencyLocation);
        DiagnosticAnalyzer[] all = [.. paths.SelectMany(path => Load(path, loader))];
        suppressors = [.. all.OfType<DiagnosticSuppressor>()];
        bool IsWanted(DiagnosticDescriptor rule) => wanted.Length == 0 || wanted.Contains(rule.Id, StringComparer.OrdinalIgnoreCase);
        chosen = [.. all.Select(analyzer => (analyzer, Rules: RulesOf(analyzer).Where(IsWanted).ToArray())).Where(it => it.Rules.Length > 0)];
        ids = [.. Rules.Select(rule => rule.Id)];
        if (wanted.FirstOrDefault(id => !ids.Contains(id, StringComparer.OrdinalIgnoreCase)) is { } unknown)
        {
            throw new Rejection($"no analyzer has the rule {unknown}");
        }
        if (ids.Count == 0)
        {
            throw new Rejection($"{string.Join(", ", paths)} has no rule");
        }
    }

    public IEnumerable<DiagnosticDescriptor> Rules => chosen.SelectMany(it => it.Rules);

    public bool Has(string rule) => ids.Contains(rule);

    public ImmutableArray<DiagnosticAnalyzer> All => [.. chosen.Select(it => it.Analyzer), .. suppressors];

    /// <param name="only">Positions in the list that <see cref="Write"/> gives, or null for all.</param>
    public ImmutableArray<DiagnosticAnalyzer> Select(JsonElement only) => only.ValueKind == JsonValueKind.Null
        ? All
        : [.. only.EnumerateArray().Select(index => chosen[index.GetInt32()].Analyzer), .. suppressors];

    public void Write(Utf8JsonWriter json) => json.WriteArray("Ok", chosen, it =>
    {
        json.WriteStartObject();
        json.WriteString("name", it.Analyzer.GetType().FullName);
        json.WriteBoolean("needs_everything", it.Analyzer.GetType().FullName == CodeMetrics
            || it.Rules.All(rule => rule.CustomTags.Contains(WellKnownDiagnosticTags.CompilationEnd)));
        json.WriteArray("rules", it.Rules.GroupBy(rule => rule.Id).OrderBy(same => same.Key, StringComparer.Ordinal), same =>
        {
            json.WriteStartObject();
            json.WriteString("id", same.Key);
            json.WriteString("title", same.First().Title.ToString(CultureInfo.InvariantCulture));
            json.WriteString("category", same.First().Category);
            json.WriteEndObject();
        });
        json.WriteEndObject();
    });

    private static IEnumerable<DiagnosticAnalyzer> Load(string path, AnalyzerLoader loader)
    {
        DiagnosticAnalyzer[] found = loader.Read(path, reference => reference.GetAnalyzers(LanguageNames.CSharp));
        return found.Length > 0
            ? found.OrderBy(analyzer => analyzer.GetType().FullName, StringComparer.Ordinal)
            : throw new Rejection($"{path} is not an analyzer: no class in it has [DiagnosticAnalyzer(LanguageNames.CSharp)]");
    }

    private static DiagnosticDescriptor[] RulesOf(DiagnosticAnalyzer analyzer)
    {
        try
        {
            return [.. analyzer.SupportedDiagnostics.Select(rule => rule ?? throw new InvalidDataException("a descriptor is null"))];
        }
        catch (Exception cause)
        {
            throw new Rejection($"{analyzer.GetType()} failed to load: SupportedDiagnostics threw: {cause.GetBaseException().Message}");
        }
    }
}
