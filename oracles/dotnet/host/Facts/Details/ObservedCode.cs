using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

/// <summary>Finds the code whose spelling, shape or position has a meaning of its own.</summary>
internal sealed class ObservedCode
{
    private readonly SemanticModel model;

    public ObservedCode(SemanticModel model)
    {
        this.model = model;
        var roots = model.SyntaxTree.GetRoot().DescendantNodes(node => !IsCode(node)).Where(IsCode);
        foreach (IOperation operation in roots.SelectMany(root => model.GetOperation(root)?.DescendantsAndSelf() ?? []))
        {
            Inspect(operation);
        }
    }

    public List<SyntaxNode> Verbatim { get; } = [];

    public List<SyntaxNode> CuriousCalls { get; } = [];

    private static bool IsCode(SyntaxNode node) =>
        node is StatementSyntax or ArrowExpressionClauseSyntax or EqualsValueClauseSyntax
            or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax or AttributeSyntax;

    private void Inspect(IOperation operation)
    {
        switch (operation)
        {
            case IArgumentOperation { ArgumentKind: ArgumentKind.DefaultValue, Parameter: { } parameter, Parent: { } call }:
                InspectOmitted(parameter, call);
                break;
            // What is not made a delegate is made an expression tree.
            case IAnonymousFunctionOperation { Parent: not IDelegateCreationOperation, Syntax: var syntax }:
                Verbatim.Add(syntax.Ancestors().OfType<QueryExpressionSyntax>().LastOrDefault() ?? syntax);
                break;
            case IAnonymousFunctionOperation { Syntax: LambdaExpressionSyntax lambda } when ChoosesAnOverload(lambda):
                Verbatim.Add(lambda);
                break;
            case IInvalidOperation or IDynamicInvocationOperation or IDynamicObjectCreationOperation or IDynamicIndexerAccessOperation or IDynamicMemberReferenceOperation:
            case IBinaryOperation or ICompoundAssignmentOperation when operation.Type is IDynamicTypeSymbol:
                Verbatim.Add(operation.Syntax);
                break;
        }
    }

    private void InspectOmitted(IParameterSymbol parameter, IOperation call)
    {
        foreach (AttributeData attribute in parameter.GetAttributes())
        {
            switch (attribute.AttributeClass?.Name)
            {
                case "CallerLineNumberAttribute" or "CallerMemberNameAttribute":
                    CuriousCalls.Add(call.Syntax);
                    break;
                case "CallerArgumentExpressionAttribute" when attribute.ConstructorArguments is [{ Value: string quoted }]:
                    Verbatim.AddRange(call.ChildOperations.OfType<IArgumentOperation>().Where(argument => argument.Parameter?.Name == quoted).Select(TextOf));
                    break;
            }
        }
    }

    private static SyntaxNode TextOf(IArgumentOperation argument)
    {
        SyntaxNode syntax = argument.Value.Syntax;
        // After `a?`, the text of a receiver starts outside the call.
        bool continuesChain = syntax.GetFirstToken().Parent is MemberBindingExpressionSyntax or BracketedArgumentListSyntax;
        return continuesChain ? syntax.Ancestors().OfType<ConditionalAccessExpressionSyntax>().Last() : (syntax as ExpressionSyntax)?.Whole() ?? syntax;
    }

    // The body is bound once for each overload's parameter types, and an overload is out if that
    // fails. So an edit that is neutral for the chosen types may let another overload in.
    private bool ChoosesAnOverload(LambdaExpressionSyntax lambda)
    {
        int count = lambda is ParenthesizedLambdaExpressionSyntax { ParameterList.Parameters: var written } ? written.Count(parameter => parameter.Type is null) : 1;
        if (count == 0 || lambda.Whole().Parent is not ArgumentSyntax { Parent: ArgumentListSyntax { Parent: { } call } list } argument)
        {
            return false;
        }
        string? Signature(IMethodSymbol rival)
        {
            int receiver = rival.ReducedFrom is null ? 0 : 1;
            IParameterSymbol[] parameters = [.. (rival.ReducedFrom ?? rival).OriginalDefinition.Parameters.Skip(receiver)];
            IParameterSymbol? parameter = argument.NameColon is { } label
                ? parameters.FirstOrDefault(it => it.Name == label.Name.Identifier.ValueText)
                : parameters.ElementAtOrDefault(list.Arguments.IndexOf(argument));
            bool fits = parameters.Count(it => !it.IsOptional && !it.IsParams) <= list.Arguments.Count
                && (list.Arguments.Count <= parameters.Length || parameters.Any(it => it.IsParams));
            return fits && InvokeOf(parameter?.Type) is { } invoke && invoke.Parameters.Length == count
                ? string.Join(',', invoke.Parameters.Select(it => it.Type is ITypeParameterSymbol ? "" : Spelling.Of(it.Type)))
                : null;
        }
        return CallFacts.Candidates(model, call).Select(Signature).OfType<string>().Distinct().Count() > 1;
    }

    private static IMethodSymbol? InvokeOf(ITypeSymbol? type) => type switch
    {
        INamedTypeSymbol { Name: "Expression", TypeArguments: [var inner] } => InvokeOf(inner),
        IArrayTypeSymbol array => InvokeOf(array.ElementType),
        _ => (type as INamedTypeSymbol)?.DelegateInvokeMethod,
    };
}
