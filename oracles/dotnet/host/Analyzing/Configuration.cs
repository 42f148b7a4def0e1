using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Sharpgate.Host;

/// <summary>The .editorconfig and .globalconfig files, in the two shapes that Roslyn wants. Its own are internal.</summary>
internal sealed class Configuration : AnalyzerConfigOptionsProvider
{
    // Above the levels of the SDK's own files, and below those of a user's.
    private const int DefaultsLevel = -50;

    private readonly AnalyzerConfigSet set;
    private readonly ConcurrentDictionary<string, Options> byPath = [];

    /// <param name="properties">What MSBuild would have told the analyzers.</param>
    /// <param name="rules">Switched on, unless one of the files says otherwise.</param>
    public Configuration(IEnumerable<string> paths, IEnumerable<string> properties, IEnumerable<DiagnosticDescriptor> rules)
    {
        var severities = rules.DistinctBy(rule => rule.Id).Select(rule => $"dotnet_diagnostic.{rule.Id}.severity = {Word(rule.DefaultSeverity)}");
        string defaults = string.Join('\n', ["is_global = true", $"global_level = {DefaultsLevel}", .. properties, .. severities]);
        var files = paths.Distinct().Select(path => AnalyzerConfig.Parse(Read(path), path));
        set = AnalyzerConfigSet.Create(files.Append(AnalyzerConfig.Parse(defaults, Path.GetFullPath("/defaults.globalconfig"))).ToList());
        GlobalOptions = new Options(set.GlobalConfigOptions.AnalyzerOptions);
        Severities = new SeverityProvider(set);
    }

    public override AnalyzerConfigOptions GlobalOptions { get; }

    public SyntaxTreeOptionsProvider Severities { get; }

    public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) => At(tree.FilePath);

    public override AnalyzerConfigOptions GetOptions(AdditionalText file) => At(file.Path);

    public static SourceText Read(string path)
    {
        try
        {
            using FileStream file = File.OpenRead(path);
            return SourceText.From(file);
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            throw new Rejection($"{path} cannot be read: {cause.Message}");
        }
    }

    public AnalyzerConfigOptions At(string path) =>
        byPath.GetOrAdd(path, _ => new Options(set.GetOptionsForSourcePath(path).AnalyzerOptions));

    private static string Word(DiagnosticSeverity severity) => severity switch
    {
        DiagnosticSeverity.Error => "error",
        DiagnosticSeverity.Warning => "warning",
        _ => "suggestion",
    };

    private sealed class Options(ImmutableDictionary<string, string> values) : AnalyzerConfigOptions
    {
        public override IEnumerable<string> Keys => values.Keys;

        public override bool TryGetValue(string key, [NotNullWhen(true)] out string? value) => values.TryGetValue(key, out value);
    }

    private sealed class SeverityProvider(AnalyzerConfigSet set) : SyntaxTreeOptionsProvider
    {
        // Roslyn asks for every rule and every file, in each analysis.
        private readonly ConcurrentDictionary<string, AnalyzerConfigOptionsResult> byPath = [];
        private readonly Dictionary<string, ReportDiagnostic> global = new(set.GlobalConfigOptions.TreeOptions, StringComparer.OrdinalIgnoreCase);

        public override GeneratedKind IsGenerated(SyntaxTree tree, CancellationToken cancellation) =>
            !bool.TryParse(Of(tree).AnalyzerOptions.GetValueOrDefault("generated_code"), out bool generated) ? GeneratedKind.Unknown
            : generated ? GeneratedKind.MarkedGenerated : GeneratedKind.NotGenerated;

        public override bool TryGetDiagnosticValue(SyntaxTree tree, string id, CancellationToken cancellation, out ReportDiagnostic severity)
        {
            severity = default;
            return Of(tree).TreeOptions is { IsEmpty: false } options && options.TryGetValue(id, out severity);
        }

        public override bool TryGetGlobalDiagnosticValue(string id, CancellationToken cancellation, out ReportDiagnostic severity) =>
            global.TryGetValue(id, out severity);

        private AnalyzerConfigOptionsResult Of(SyntaxTree tree) =>
            byPath.GetOrAdd(tree.FilePath, static (path, set) => set.GetOptionsForSourcePath(path), set);
    }
}
