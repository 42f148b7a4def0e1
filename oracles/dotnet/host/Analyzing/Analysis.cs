using System.Collections.Concurrent;
using System.Text;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Sharpgate.Host;

/// <summary>One run of analyzers, over a whole compilation or over a stretch of one file.</summary>
internal sealed class Analysis(Unit unit, CSharpCompilation compilation, AnalyzerSet analyzers)
{
    private readonly ConcurrentQueue<(DiagnosticAnalyzer Analyzer, Exception Exception)> crashes = [];
    private readonly Dictionary<SyntaxTree, string> texts = [];

    public void Write(Utf8JsonWriter json, JsonElement request)
    {
        Diagnostic[] all = [.. Run(request)];
        var byCompiler = all.ToLookup(diagnostic => diagnostic.Descriptor.CustomTags.Contains(WellKnownDiagnosticTags.Compiler) && !analyzers.Has(diagnostic.Id));
        json.WriteStartObject();
        // A warning that the settings have made an error does not stop an analyzer.
        json.WriteArray("errors", byCompiler[true].Where(it => it.DefaultSeverity == DiagnosticSeverity.Error), it => Write(json, it));
        json.WriteArray("diagnostics", byCompiler[false].Where(it => analyzers.Has(it.Id)), it => Write(json, it));
        json.WriteArray("crashes", crashes.DistinctBy(crash => (crash.Analyzer, crash.Exception.GetType())), crash =>
        {
            json.WriteStartObject();
            json.WriteString("analyzer", crash.Analyzer.GetType().FullName);
            json.WriteString("cause", crash.Exception.GetType().FullName);
            json.WriteString("detail", crash.Exception.ToString());
            json.WriteEndObject();
        });
        json.WriteEndObject();
    }

    private IEnumerable<Diagnostic> Run(JsonElement request)
    {
        var chosen = analyzers.Select(request.GetProperty("only"));
        if (chosen.IsEmpty)
        {
            return compilation.GetDiagnostics();
        }
        // Never shared: the SDK's rules remember, for each such object, the options of the first trees that they saw.
        var configured = new AnalyzerOptions(unit.Settings.AdditionalFiles, unit.Settings.Configuration);
        var options = new CompilationWithAnalyzersOptions(
            configured, (exception, analyzer, _) => crashes.Enqueue((analyzer, exception)),
            concurrentAnalysis: false, logAnalyzerExecutionTime: false, reportSuppressedDiagnostics: true);
        CompilationWithAnalyzers driver = compilation.WithAnalyzers(chosen, options);
        if (request.GetProperty("scope") is not { ValueKind: JsonValueKind.Array } scope)
        {
            return driver.GetAllDiagnosticsAsync().Result;
        }
        SyntaxTree tree = compilation.SyntaxTrees[scope[0].GetInt32()];
        byte[] bytes = Encoding.UTF8.GetBytes(TextOf(tree));
        int Units(int index) => Encoding.UTF8.GetCharCount(bytes, 0, scope[index].GetInt32());
        var span = TextSpan.FromBounds(Units(1), Units(2));
        SemanticModel model = compilation.GetSemanticModel(tree);
        AnalysisResult semantic = driver.GetAnalysisResultAsync(model, span, default).Result;
        // A second pass starts each of its analyzers again, and few look at whole trees.
        var lexical = chosen.RemoveAll(it => semantic.AnalyzerTelemetryInfo.GetValueOrDefault(it) is { SyntaxTreeActionsCount: 0 });
        return
        [
            .. model.GetDiagnostics(span),
            .. semantic.GetAllDiagnostics()
                .Union(lexical.IsEmpty ? [] : driver.GetAnalysisResultAsync(tree, span, lexical, default).Result.GetAllDiagnostics())
                .Where(diagnostic => diagnostic.Location.SourceTree == tree && span.Contains(diagnostic.Location.SourceSpan)),
        ];
    }

    private void Write(Utf8JsonWriter json, Diagnostic diagnostic)
    {
        json.WriteStartObject();
        json.WriteString("id", diagnostic.Id);
        json.WriteNumber("level", (int)diagnostic.Severity);
        json.WriteString("message", Compiler.Message(diagnostic));
        json.WriteBoolean("suppressed", diagnostic.IsSuppressed);
        if (diagnostic.Location.SourceTree is { } tree && compilation.SyntaxTrees.IndexOf(tree) is >= 0 and var file && file < unit.FileCount)
        {
            TextSpan span = diagnostic.Location.SourceSpan;
            LinePositionSpan lines = diagnostic.Location.GetLineSpan().Span;
            int Bytes(int units) => Encoding.UTF8.GetByteCount(TextOf(tree).AsSpan(0, units));
            int[] place = [file, Bytes(span.Start), Bytes(span.End), lines.Start.Line + 1, lines.Start.Character + 1, lines.End.Line + 1, lines.End.Character + 1];
            json.WriteArray("place", place, json.WriteNumberValue);
        }
        json.WriteEndObject();
    }

    private string TextOf(SyntaxTree tree) => texts.TryGetValue(tree, out string? text) ? text : texts[tree] = tree.GetText().ToString();
}
