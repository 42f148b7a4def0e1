using System.Collections.Generic;
using System.Collections.Immutable;
using System.Runtime.CompilerServices;
using System.Threading;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Costly;

/// <summary>Each analyzer here has one rule, which it never reports. They differ in what they cost.</summary>
public abstract class Example(string id) : DiagnosticAnalyzer
{
    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } =
        [new(id, id, id, "Usage", DiagnosticSeverity.Warning, isEnabledByDefault: true)];

    public override void Initialize(AnalysisContext context) => context.RegisterCompilationStartAction(Start);

    protected abstract void Start(CompilationStartAnalysisContext context);
}

/// <summary>Its cache lives as long as the compilation does.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class Frugal() : Example("FRUGAL")
{
    protected override void Start(CompilationStartAnalysisContext context)
    {
        INamedTypeSymbol? math = context.Compilation.GetTypeByMetadataName("System.Math");
        context.RegisterCodeBlockAction(block => SymbolEqualityComparer.Default.Equals(block.OwningSymbol, math));
    }
}

/// <summary>Its cache is static, so an editor would keep the compilation of every keystroke.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class Leaky() : Example("LEAKY")
{
    private static readonly Dictionary<Compilation, INamedTypeSymbol?> Math = [];

    protected override void Start(CompilationStartAnalysisContext context)
    {
        lock (Math)
        {
            Math[context.Compilation] = context.Compilation.GetTypeByMetadataName("System.Math");
        }
    }
}

/// <summary>Its cache ends with the compilation, and is larger than the compilation itself.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class Greedy() : Example("GREEDY")
{
    private static readonly ConditionalWeakTable<Compilation, byte[]> Tables = new();

    protected override void Start(CompilationStartAnalysisContext context) => Tables.Add(context.Compilation, new byte[2 << 20]);
}

/// <summary>It waits in the first method that it meets, as for a server, and never looks at its cancellation token.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class Slow() : Example("SLOW")
{
    protected override void Start(CompilationStartAnalysisContext context)
    {
        int methods = 0;
        context.RegisterCodeBlockAction(_ => Thread.Sleep(Interlocked.Increment(ref methods) == 1 ? 600 : 0));
    }
}
