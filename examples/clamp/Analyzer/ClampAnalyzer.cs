using System.Collections.Immutable;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Operations;

namespace Clamp;

/// <summary>Reports a call of Math.Clamp that always throws. It has a planted bug.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class ClampAnalyzer : DiagnosticAnalyzer
{
    private static readonly DiagnosticDescriptor Rule = new(
        "EX0001",
        "The bounds of Math.Clamp are the wrong way round",
        "This call always throws, because the minimum {0} is above the maximum {1}",
        "Usage",
        DiagnosticSeverity.Warning,
        isEnabledByDefault: true);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    public override void Initialize(AnalysisContext context)
    {
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
        context.EnableConcurrentExecution();
        context.RegisterOperationAction(Check, OperationKind.Invocation);
    }

    private static void Check(OperationAnalysisContext context)
    {
        var call = (IInvocationOperation)context.Operation;
        if (call.TargetMethod.Name == "Clamp"
            && call.TargetMethod.ContainingType.ToDisplayString() == "System.Math"
            && Argument(call, 1) is int min
            && Argument(call, 2) is int max
            && min > max)
        {
            context.ReportDiagnostic(Diagnostic.Create(Rule, call.Syntax.GetLocation(), min, max));
        }
    }

    private static object? Argument(IInvocationOperation call, int position) =>
        call.Arguments.ElementAt(position).Value.ConstantValue.Value;
}
