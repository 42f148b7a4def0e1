using Microsoft.CodeAnalysis.Operations;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Sharpgate.Host;

/// <summary>
/// Adds probes to a program: the clauses of each callable, a mark at each call of a callable with
/// clauses, and a note at each lock. The original clause calls stay, and the compiler erases them.
/// </summary>
internal sealed class Instrumenter : Editor
{
    private const string Probe = BodyBuilder.Probe;

    private readonly Dictionary<ISymbol, int> callables = new(SymbolEqualityComparer.Default);
    private readonly Contracts contracts;
    private readonly Plan plan;

    public Instrumenter(Contracts contracts, Plan plan)
    {
        (this.contracts, this.plan) = (contracts, plan);
        SyntaxNode[] nodes = [.. contracts.Nodes];
        foreach (SyntaxNode node in nodes)
        {
            if (contracts.Callable(node) is { } callable && contracts.Of(callable, Contracts.Body(node)!) is [_, ..] clauses)
            {
                int id = callables[callable.PartialDefinitionPart ?? callable] = plan.CallableNames.Count;
                plan.CallableNames.Add(callable.MetadataName);
                Edit(node, declaration => WithBody(declaration, new BodyBuilder(contracts, plan, callable, id).Build(clauses, Contracts.Body(declaration)!)));
            }
        }
        foreach (SyntaxNode node in nodes)
        {
            if (node is LockStatementSyntax statement)
            {
                Edit(statement.Statement, body => Block(ParseStatement($"{Probe}.Locking(true);"), (StatementSyntax)body));
            }
            else if (node is MethodDeclarationSyntax { Body: { } block } && IsSynchronized(node))
            {
                Edit(block, body => Block(ParseStatement($"{Probe}.Locking(true);"), (StatementSyntax)body));
            }
            else if (node is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax
                && contracts.ModelOf(node).GetSymbolInfo(node).Symbol is IMethodSymbol target)
            {
                MarkCall(node, target);
            }
        }
    }

    private bool IsSynchronized(SyntaxNode method) =>
        contracts.ModelOf(method).GetDeclaredSymbol(method) is IMethodSymbol symbol
        && symbol.MethodImplementationFlags.HasFlag(System.Reflection.MethodImplAttributes.Synchronized);

    private void MarkCall(SyntaxNode call, IMethodSymbol target)
    {
        var arguments = call.ChildNodes().OfType<ArgumentListSyntax>().SingleOrDefault()?.Arguments ?? default;
        ExpressionSyntax? receiver = ((call as InvocationExpressionSyntax)?.Expression as MemberAccessExpressionSyntax)?.Expression;
        if (target.Name is "Enter" or "TryEnter" or "EnterScope"
            && target.ContainingType.ToDisplayString() is "System.Threading.Monitor" or "System.Threading.Lock"
            && (target.IsStatic ? arguments[0].Expression : receiver) is { } gate)
        {
            PassThrough(gate, "Locking", "");
        }
        if (!callables.TryGetValue((target.ReducedFrom ?? target).OriginalDefinition, out int callable))
        {
            return;
        }
        string mark = $"{callable}, {plan.Sites.Count}";
        plan.Sites.Add(call.GetLocation());
        // The mark goes as late as it can, so that no other call comes between it and the callee.
        if (arguments.LastOrDefault(IsPassedByValue) is { } last)
        {
            PassThrough(last.Expression, "At", mark + ", ");
        }
        else if (receiver is not (null or BaseExpressionSyntax) && !target.IsStatic && contracts.ModelOf(receiver).GetTypeInfo(receiver).Type is { IsReferenceType: true }
            && !receiver.DescendantNodesAndSelf().OfType<MemberBindingExpressionSyntax>().Any())
        {
            PassThrough(receiver, "At", mark + ", ");
        }
        else if (call.Parent is ExpressionStatementSyntax statement)
        {
            Edit(statement, visited => Block(ParseStatement($"{Probe}.At({mark});"), (StatementSyntax)visited));
        }
        else if (call is ExpressionSyntax && target.RefKind == RefKind.None && IsUsedAsValue(call))
        {
            Edit(call, visited => ParenthesizedExpression(
                ConditionalExpression(ParseExpression($"{Probe}.At({mark})"), (ExpressionSyntax)visited, ParseExpression("throw null"))));
        }
    }

    private bool IsPassedByValue(ArgumentSyntax argument) =>
        argument.RefKindKeyword == default
        && contracts.ModelOf(argument).GetOperation(argument) is not IArgumentOperation { Parameter.RefKind: not RefKind.None }
        && contracts.ModelOf(argument).GetTypeInfo(argument.Expression).ConvertedType is { IsAnonymousType: false, TypeKind: not TypeKind.Pointer };

    private bool IsUsedAsValue(SyntaxNode call) =>
        contracts.ModelOf(call).GetOperation(call) is { Type.SpecialType: not SpecialType.System_Void, Parent: not IExpressionStatementOperation }
        && !call.DescendantNodes().Any(node => node is MemberBindingExpressionSyntax or DeclarationExpressionSyntax);

    /// <summary>Sends a value through a generic probe, at the type that its context gives it.</summary>
    private void PassThrough(ExpressionSyntax value, string probe, string leadingArguments)
    {
        var call = (InvocationExpressionSyntax)ParseExpression(
            $"{Probe}.{probe}<{Spelling.Of(contracts.ModelOf(value).GetTypeInfo(value).ConvertedType!)}>({leadingArguments}value)");
        Edit(value, visited => call.ReplaceNode(call.ArgumentList.Arguments[^1].Expression, visited));
    }

    private static SyntaxNode WithBody(SyntaxNode declaration, BlockSyntax body)
    {
        AccessorListSyntax Getter() => AccessorList([AccessorDeclaration(SyntaxKind.GetAccessorDeclaration, body)]);
        return declaration switch
        {
            BaseMethodDeclarationSyntax method => method.WithExpressionBody(null).WithSemicolonToken(default).WithBody(body),
            AccessorDeclarationSyntax accessor => accessor.WithExpressionBody(null).WithSemicolonToken(default).WithBody(body),
            LocalFunctionStatementSyntax local => local.WithExpressionBody(null).WithSemicolonToken(default).WithBody(body),
            PropertyDeclarationSyntax property => property.WithExpressionBody(null).WithSemicolonToken(default).WithAccessorList(Getter()),
            IndexerDeclarationSyntax indexer => indexer.WithExpressionBody(null).WithSemicolonToken(default).WithAccessorList(Getter()),
            _ => ((AnonymousFunctionExpressionSyntax)declaration).WithBody(body),
        };
    }
}
