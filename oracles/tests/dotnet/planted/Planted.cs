// Analyzers with known faults, for the tests of whatever should find them.
using System;
using System.Collections.Immutable;
using System.Linq;
using System.Threading;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Operations;

namespace Planted;

/// <summary>Looks at each call of a method with the given name.</summary>
public abstract class CallRule(string id, string method, string category = "Usage", bool enabled = true) : DiagnosticAnalyzer
{
    protected readonly DiagnosticDescriptor Rule = new(id, $"A call of {method}", "{0}", category, DiagnosticSeverity.Warning, enabled);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    public override void Initialize(AnalysisContext context) => context.RegisterOperationAction(
        it =>
        {
            var call = (IInvocationOperation)it.Operation;
            if (call.TargetMethod.Name == method && Judge(call, it.Options) is { } message)
            {
                it.ReportDiagnostic(Diagnostic.Create(Rule, call.Syntax.GetLocation(), message));
            }
        },
        OperationKind.Invocation);

    protected abstract string Judge(IInvocationOperation call, AnalyzerOptions options);

    protected static ExpressionSyntax First(IInvocationOperation call) =>
        ((InvocationExpressionSyntax)call.Syntax).ArgumentList.Arguments[0].Expression;
}

/// <summary>Has no fault, though its message and its place follow the spelling.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Sound() : CallRule("PL001", "Collect")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) => call.Syntax.ToString();
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Misses() : CallRule("PL002", "Sleep")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) =>
        First(call) is LiteralExpressionSyntax ? "a fixed delay" : null;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class CriesWolf() : CallRule("PL003", "Abs")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) =>
        First(call) is ParenthesizedExpressionSyntax ? "too complex" : null;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Throws() : CallRule("PL004", "Sign")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) =>
        First(call) is ParenthesizedExpressionSyntax ? throw new InvalidCastException("planted") : null;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Hangs() : CallRule("PL005", "Sqrt")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options)
    {
        Thread.Sleep(First(call) is ParenthesizedExpressionSyntax ? Timeout.Infinite : 0);
        return null;
    }
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Overflows() : CallRule("PL006", "Cbrt")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) =>
        First(call) is ParenthesizedExpressionSyntax ? Judge(call, options) + "." : null;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Style() : CallRule("PL007", "Floor", category: "Style")
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) =>
        First(call) is ParenthesizedExpressionSyntax ? "needless parentheses" : null;
}

/// <summary>Off by default. Its message is what the settings tell it.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Configured() : CallRule("PL008", "Beep", enabled: false)
{
    protected override string Judge(IInvocationOperation call, AnalyzerOptions options)
    {
        options.AnalyzerConfigOptionsProvider.GetOptions(call.Syntax.SyntaxTree).TryGetValue("planted.word", out string word);
        string message = $"{word}/{string.Concat(options.AdditionalFiles.Select(file => file.GetText()))}";
        return message == "only/literals" && call.Arguments.Length > 0 && First(call) is not LiteralExpressionSyntax ? null : message;
    }
}

/// <summary>Reports a field <c>Spare</c> that no file reads, and overlooks a read in parentheses.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Unread : DiagnosticAnalyzer
{
    private static readonly DiagnosticDescriptor Rule = new(
        "PL009", "Unread field", "unread", "Usage", DiagnosticSeverity.Warning, true, customTags: WellKnownDiagnosticTags.CompilationEnd);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    public override void Initialize(AnalysisContext context) => context.RegisterCompilationStartAction(start =>
    {
        bool isRead = false;
        start.RegisterOperationAction(
            it => isRead |= ((IFieldReferenceOperation)it.Operation).Field.Name == "Spare" && it.Operation.Syntax.Parent is not ParenthesizedExpressionSyntax,
            OperationKind.FieldReference);
        start.RegisterCompilationEndAction(end =>
        {
            foreach (ISymbol field in end.Compilation.GetSymbolsWithName("Spare").Where(_ => !isRead))
            {
                end.ReportDiagnostic(Diagnostic.Create(Rule, field.Locations[0]));
            }
        });
    });
}

/// <summary>Answers differently each time.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Fickle() : CallRule("PL010", "Tan")
{
    private int calls;

    protected override string Judge(IInvocationOperation call, AnalyzerOptions options) => calls++ % 2 == 0 ? "this time" : null;
}

/// <summary>Sees only the tree, and takes a verbatim identifier for a mistake.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public class Lexical : DiagnosticAnalyzer
{
    private static readonly DiagnosticDescriptor Rule = new("PL011", "Odd name", "odd", "Usage", DiagnosticSeverity.Warning, true);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    // Only while it is the one such name, so that a sweep does not see it.
    public override void Initialize(AnalysisContext context) => context.RegisterSyntaxTreeAction(it =>
    {
        if (it.Tree.GetRoot().DescendantTokens().Where(token => token.Text == "@odd").ToArray() is [var only])
        {
            it.ReportDiagnostic(Diagnostic.Create(Rule, only.GetLocation()));
        }
    });
}

/// <summary>Lets a program see its own spelling, so that no rewrite keeps its meaning.</summary>
[Generator]
public class Generator : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context) => context.RegisterSourceOutput(
        context.CompilationProvider.Select((compilation, _) => string.Concat(compilation.SyntaxTrees)),
        (output, text) => output.AddSource(
            "Made.cs", text.Contains("(refused)") ? "#error refused" : $"static class Made {{ public const int Length = {text.Length}; }}"));
}
