using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

/// <summary>The other ways to write a call that overload resolution answers alike.</summary>
internal sealed class CallFacts(SemanticModel model, TypeSpeller types)
{
    /// <summary>The methods or constructors among which a call chose.</summary>
    public static IEnumerable<IMethodSymbol> Candidates(SemanticModel model, SyntaxNode call) =>
        call is InvocationExpressionSyntax invocation
            ? model.GetMemberGroup(invocation.Expression).OfType<IMethodSymbol>()
            : (model.GetSymbolInfo(call).Symbol as IMethodSymbol)?.ContainingType.InstanceConstructors ?? [];

    /// <summary>
    /// Names rule out the candidates that lack one of them, or need another. They let none in, provided
    /// that each of the rest has those names where the arguments already went. So the best stays the best.
    /// </summary>
    public bool IsNameable(SyntaxNode call)
    {
        if (call is not (InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax)
            || call.ChildNodes().OfType<ArgumentListSyntax>().FirstOrDefault()?.Arguments is not [_, ..] arguments
            || model.GetSymbolInfo(call).Symbol is not IMethodSymbol { IsVararg: false } target
            || arguments.Count > target.Parameters.Length)
        {
            return false;
        }
        string[] names = [.. arguments.Select((argument, position) => argument.NameColon?.Name.Identifier.ValueText ?? target.Parameters[position].Name)];
        bool IsUnaffected(IMethodSymbol candidate)
        {
            int[] positions = [.. names.Select(name => candidate.Parameters.FirstOrDefault(parameter => parameter.Name == name)?.Ordinal ?? -1)];
            bool isRuledOut = positions.Contains(-1)
                || candidate.Parameters.Any(parameter => !parameter.IsOptional && !parameter.IsParams && !positions.Contains(parameter.Ordinal));
            return isRuledOut || positions.Index().All(it => it.Item == it.Index || arguments[it.Index].NameColon is not null);
        }
        // A name out of its position, before a positional argument, ruled a candidate out.
        bool namesTrail = arguments.SkipWhile(argument => argument.NameColon is null).All(argument => argument.NameColon is not null);
        IMethodSymbol[] candidates = [.. Candidates(model, call)];
        return names.All(SyntaxFacts.IsValidIdentifier)
            && (namesTrail || candidates.Length <= 1)
            && candidates.All(IsUnaffected)
            && HasItsOwnNames(target, candidates);
    }

    public (string Class, bool ByReference)? AsStaticCall(InvocationExpressionSyntax call)
    {
        if (call.Expression is not MemberAccessExpressionSyntax access
            || model.GetSymbolInfo(call).Symbol is not IMethodSymbol { ReducedFrom: { } declared } target
            || types.Plain(target.ContainingType, call) is not { } owner)
        {
            return null;
        }
        bool byReference = declared.Parameters[0].RefKind == RefKind.Ref;
        string[] arguments = [(byReference ? "ref " : "") + access.Expression, .. call.ArgumentList.Arguments.Select(argument => argument.ToString())];
        ExpressionSyntax respelled = SyntaxFactory.ParseExpression($"{owner}.{access.Name}({string.Join(", ", arguments)})", options: model.SyntaxTree.Options);
        ISymbol? found = respelled.ContainsDiagnostics ? null : model.GetSpeculativeSymbolInfo(call.SpanStart, respelled, SpeculativeBindingOption.BindAsExpression).Symbol;
        return found.IsSameAs(target.GetConstructedReducedFrom()) ? (owner, byReference) : null;
    }

    public bool IsTargetTyped(BaseObjectCreationExpressionSyntax creation)
    {
        var info = model.GetTypeInfo(creation);
        IOperation? operation = model.GetOperation(creation);
        if (operation is not (IObjectCreationOperation or ITypeParameterObjectCreationOperation)
            || info.Type is not { IsTupleType: false } type
            || !type.IsSameAs(info.ConvertedType)
            || TypeSpeller.KindOf(type) is TypeCategory.Integral or TypeCategory.Real or TypeCategory.Nullable)
        {
            return false;
        }
        IOperation? user = operation.Parent is IConversionOperation { IsImplicit: true } conversion ? conversion.Parent : operation.Parent;
        return (creation.Parent, user) switch
        {
            (EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax declaration }, _) => !declaration.Type.IsVar,
            (EqualsValueClauseSyntax, IPropertyInitializerOperation) => true,
            (AssignmentExpressionSyntax, ISimpleAssignmentOperation assignment) => assignment.Target is not IDiscardOperation && type.IsSameAs(assignment.Target.Type),
            // What a lambda returns may decide its type.
            (ReturnStatementSyntax or YieldStatementSyntax or ArrowExpressionClauseSyntax, IReturnOperation) => creation.Function() is not AnonymousFunctionExpressionSyntax,
            (ArgumentSyntax { Parent: ArgumentListSyntax { Parent: { } call } }, IArgumentOperation { ArgumentKind: ArgumentKind.Explicit, Parameter.IsParams: false }) =>
                Candidates(model, call).ToArray() is [{ IsGenericMethod: false }],
            _ => false,
        };
    }

    // An override may rename parameters, and the names that count are those of the receiver's type.
    private static bool HasItsOwnNames(IMethodSymbol target, IMethodSymbol[] candidates)
    {
        var family = candidates.Where(candidate => Root(candidate).IsSameAs(Root(target)));
        return family.All(method => method.Parameters.Select(it => it.Name).SequenceEqual(target.Parameters.Select(it => it.Name)));
    }

    private static IMethodSymbol Root(IMethodSymbol method) => method.OverriddenMethod is { } overridden ? Root(overridden) : method.OriginalDefinition;
}
