using System.Text;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Sharpgate.Host;

/// <summary>
/// Surrounds one callable's body with its clauses. Each return becomes a jump to a common exit, so
/// every finally block has run before a postcondition is evaluated. The body stays in its method,
/// with the same parameters, and no closure changes what they mean.
/// </summary>
internal sealed class BodyBuilder(Contracts contracts, Plan plan, IMethodSymbol callable, int id)
{
    public const string Probe = "global::Sharpgate.Host.Probe";

    private readonly StringBuilder entry = new(), oldValues = new(), exit = new();
    private readonly string frame = $"__frame{id}", label = $"__exit{id}";
    private int oldCount;

    public BlockSyntax Build(List<Clause> clauses, SyntaxNode body)
    {
        // What these hand to their caller is not what their return statements say.
        bool plainExit = callable is { IsAsync: false, IsIterator: false, RefKind: RefKind.None };
        entry.AppendLine($"int {frame} = {Probe}.Enter({id});");
        foreach (Clause clause in clauses)
        {
            bool atExit = clause.Kind == "ensures";
            int number = plan.Clauses.Count;
            plan.Clauses.Add((clause.Kind, clause.Source.GetLocation()));
            ExpressionSyntax? condition = atExit && !plainExit ? null
                : clause.Source is AttributeSyntax ? clause.Condition
                : atExit ? Postcondition(clause) : InOwnTerms(clause.Condition!, []);
            (atExit && plainExit ? exit : entry).AppendLine(condition is null
                ? $"{Probe}.Skip({frame}, {number});"
                : $"if ({Probe}.Begin()) try {{ {Probe}.Record({frame}, {number}, {condition}\n); }} catch {{ {Probe}.Threw({frame}, {number}); }}");
        }
        BlockSyntax block = body as BlockSyntax ?? Block(AsStatement((ExpressionSyntax)body));
        if (exit.Length == 0)
        {
            return Block(Statements($"{entry}").Add(block));
        }
        string declaration = callable.ReturnsVoid ? "" : $"{Spelling.Of(callable.ReturnType)} {Contracts.ResultName};";
        string result = callable.ReturnsVoid ? "" : Contracts.ResultName;
        return Block(Statements($"{entry}{oldValues}{declaration}")
            .Add(RedirectReturns(block))
            .AddRange(Statements($"{label}: {exit}return {result};")));
    }

    private static SyntaxList<StatementSyntax> Statements(string text) => ((BlockSyntax)ParseStatement($"{{{text}}}")).Statements;

    private StatementSyntax AsStatement(ExpressionSyntax body) => body switch
    {
        ThrowExpressionSyntax thrown => ThrowStatement(thrown.Expression),
        _ when callable.ReturnsVoid || callable is { IsAsync: true, ReturnType: INamedTypeSymbol { Arity: 0 } } => ExpressionStatement(body),
        _ => ReturnStatement(body),
    };

    private BlockSyntax RedirectReturns(BlockSyntax block)
    {
        var returns = block.DescendantNodes(node => node is not (LocalFunctionStatementSyntax or ExpressionSyntax)).OfType<ReturnStatementSyntax>();
        StatementSyntax jump = ParseStatement($"goto {label};");
        return block.ReplaceNodes(returns, (_, statement) => statement.Expression is null
            ? jump
            : Block(ExpressionStatement(AssignmentExpression(SyntaxKind.SimpleAssignmentExpression, IdentifierName(Contracts.ResultName), statement.Expression)), jump));
    }

    /// <summary>Null if <c>Result</c> or <c>Old</c> is misused.</summary>
    private ExpressionSyntax? Postcondition(Clause clause)
    {
        var uses = clause.Condition!.DescendantNodesAndSelf().OfType<InvocationExpressionSyntax>()
            .Where(call => contracts.ContractCall(call) is { ReturnsVoid: false })
            .ToList();
        bool misused = uses.Exists(use => use.Ancestors().Any(uses.Contains)
            || (contracts.ContractCall(use) is { Name: "Result" } result && !SymbolEqualityComparer.Default.Equals(result.ReturnType, callable.ReturnType)));
        return misused ? null : InOwnTerms(clause.Condition, uses);
    }

    /// <summary>Replaces a companion's parameters, and these uses of <c>Result</c> and <c>Old</c>.</summary>
    private ExpressionSyntax InOwnTerms(ExpressionSyntax value, List<InvocationExpressionSyntax> uses)
    {
        var parameters = value.DescendantNodesAndSelf().Where(node => contracts.CompanionParameter(node) is not null);
        return value.ReplaceNodes(parameters.Concat(uses), (node, _) => ParseExpression(node switch
        {
            InvocationExpressionSyntax { ArgumentList.Arguments: [var old] } use => SaveOld(use, InOwnTerms(old.Expression, [])),
            InvocationExpressionSyntax => Contracts.ResultName,
            _ => Contracts.InputFor(contracts.CompanionParameter(node)!, callable),
        }).WithTriviaFrom(node));
    }

    /// <summary>An old value that threw at entry fails only a clause that goes on to read it.</summary>
    private string SaveOld(InvocationExpressionSyntax use, ExpressionSyntax value)
    {
        string name = $"__old{id}_{oldCount++}";
        string context = use.FirstAncestorOrSelf<CheckedExpressionSyntax>()?.Keyword.Text ?? "";
        oldValues.AppendLine($"{Spelling.Of(contracts.ContractCall(use)!.ReturnType)} {name} = default; bool {name}_saved = false;");
        oldValues.AppendLine($"if ({Probe}.Begin()) {{ try {{ {name} = {context}({value}\n); {name}_saved = true; }} catch {{ }} {Probe}.End(); }}");
        return $"({name}_saved ? {name} : throw null)";
    }
}
