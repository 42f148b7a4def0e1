using System.Collections.Immutable;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Sharpgate.Host;

/// <summary>Measures what analyzers keep in memory, and how soon they stop when asked to.</summary>
internal sealed class Costs(Unit unit, AnalyzerSet analyzers, Watchdog watchdog)
{
    public void WriteRetention(Utf8JsonWriter json, JsonElement request)
    {
        string[] texts = request.Texts("texts");
        int warmups = request.GetProperty("warmups").GetInt32();
        List<Compilation>? held = request.Flag("held") ? [] : null;
        WeakReference Compile(string text) => CompileAndForget(text, request.Flag("analyzed"), held);
        Array.ForEach(texts[..warmups], text => Compile(text));
        long before = LiveBytes();
        WeakReference[] compilations = [.. texts[warmups..].Select(Compile)];
        long after = LiveBytes();
        json.WriteStartObject();
        json.WriteNumber("increase_bytes", after - before);
        json.WriteNumber("reachable", compilations.Count(it => it.IsAlive));
        json.WriteEndObject();
        GC.KeepAlive(held);
    }

    /// <summary>Zero if the analysis ended before it could be canceled.</summary>
    public void WriteCancellation(Utf8JsonWriter json)
    {
        using var source = new CancellationTokenSource();
        using var reachedCode = new ManualResetEventSlim();
        long canceled = long.MaxValue;
        var canceler = new Thread(() =>
        {
            reachedCode.Wait();
            // Roslyn looks at the token between callbacks, so this has to land inside one.
            Thread.Sleep(2);
            canceled = Stopwatch.GetTimestamp();
            source.Cancel();
        });
        canceler.Start();
        try
        {
            Analyze(unit.With(0, unit.Baseline.SyntaxTrees[0].ToString()), analyzers.All.Insert(0, new Trigger(reachedCode)), source.Token);
        }
        catch (OperationCanceledException)
        {
            // That is how a canceled analysis ends.
        }
        AwaitIdlePool();
        long ended = Stopwatch.GetTimestamp();
        reachedCode.Set();
        canceler.Join();
        json.WriteNumberValue(Math.Max(0, Stopwatch.GetElapsedTime(canceled, ended).TotalMilliseconds));
    }

    // If it were inlined, a register or a stack slot of the caller could keep the compilation alive.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private WeakReference CompileAndForget(string text, bool analyzed, List<Compilation>? held)
    {
        // Roslyn gives analyzers a copy, which is the one that they could keep or attach a cache to.
        Compilation seen = Analyze(unit.With(0, text), analyzed ? analyzers.All : [], default);
        held?.Add(seen);
        return new WeakReference(seen);
    }

    private Compilation Analyze(Compilation compilation, ImmutableArray<DiagnosticAnalyzer> chosen, CancellationToken cancellation)
    {
        watchdog.BeginAnalysis();
        var options = new CompilationWithAnalyzersOptions(
            new AnalyzerOptions(unit.Settings.AdditionalFiles, unit.Settings.Configuration), onAnalyzerException: null,
            concurrentAnalysis: false, logAnalyzerExecutionTime: false);
        var witness = new Witness();
        compilation.WithAnalyzers(chosen.Add(witness), options).GetAnalyzerDiagnosticsAsync(cancellation).GetAwaiter().GetResult();
        return witness.Take();
    }

    private static long LiveBytes()
    {
        // The pool's thread may still be on its way out of the last analysis.
        Thread.Sleep(50);
        return GC.GetTotalMemory(forceFullCollection: true);
    }

    /// <summary>Roslyn returns from a canceled analysis at once, and leaves its callback running on the pool.</summary>
    private static void AwaitIdlePool()
    {
        ThreadPool.GetMaxThreads(out int all, out _);
        while (true)
        {
            ThreadPool.GetAvailableThreads(out int idle, out _);
            if (idle >= all)
            {
                return;
            }
            Thread.Sleep(1);
        }
    }

    /// <summary>Roslyn runs only an analyzer that has a rule which is switched on.</summary>
    private abstract class Instrument : DiagnosticAnalyzer
    {
        public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } =
            [new("SHARPGATE", "", "", "", DiagnosticSeverity.Warning, true, customTags: WellKnownDiagnosticTags.NotConfigurable)];
    }

    private sealed class Witness : Instrument
    {
        private Compilation? seen;

        public override void Initialize(AnalysisContext context)
        {
            context.RegisterCompilationStartAction(start => seen = start.Compilation);
            // What Roslyn itself keeps depends on whether any analyzer visits the bodies.
            context.RegisterCodeBlockAction(_ => { });
        }

        public Compilation Take() => Interlocked.Exchange(ref seen, null) ?? throw new InvalidDataException("no analysis ran");
    }

    private sealed class Trigger(ManualResetEventSlim reachedCode) : Instrument
    {
        public override void Initialize(AnalysisContext context) => context.RegisterCodeBlockStartAction<SyntaxKind>(_ => reachedCode.Set());
    }
}
