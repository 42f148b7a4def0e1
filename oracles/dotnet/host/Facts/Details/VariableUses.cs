namespace Sharpgate.Host;

/// <summary>Which of a file's variables are written, and which may change without being named.</summary>
internal sealed class VariableUses
{
    private readonly SemanticModel model;
    private readonly HashSet<ISymbol> reassigned = new(SymbolEqualityComparer.Default);
    private readonly HashSet<ISymbol> referenced = new(SymbolEqualityComparer.Default);
    private readonly HashSet<ISymbol> captured = new(SymbolEqualityComparer.Default);
    private readonly HashSet<ISymbol> pointedAt = new(SymbolEqualityComparer.Default);

    public VariableUses(SemanticModel model, IEnumerable<SyntaxNode> nodes)
    {
        this.model = model;
        foreach (IdentifierNameSyntax name in nodes.OfType<IdentifierNameSyntax>())
        {
            if (model.GetSymbolInfo(name).Symbol is { } symbol && TypeOf(symbol) is { } type)
            {
                Record(name, symbol.OriginalDefinition, type);
            }
        }
    }

    public static ITypeSymbol? TypeOf(ISymbol variable) => variable switch
    {
        ILocalSymbol local => local.Type,
        IParameterSymbol parameter => parameter.Type,
        IFieldSymbol field => field.Type,
        _ => null,
    };

    public bool IsReassigned(ISymbol variable) => reassigned.Contains(variable) || referenced.Contains(variable);

    public bool IsCapturable(ISymbol variable) =>
        !IsReference(variable) && !pointedAt.Contains(variable) && TypeSpeller.KindOf(TypeOf(variable)!) != TypeCategory.Restricted;

    /// <summary>Whether a local or parameter changes only where an assignment names it, in the function that reads it.</summary>
    public bool IsIsolated(ISymbol variable)
    {
        // A struct could change through its own members.
        bool isImmutable = TypeOf(variable) is { } type && TypeSpeller.KindOf(type) switch
        {
            TypeCategory.Struct or TypeCategory.Restricted => type.IsReadOnly,
            TypeCategory.TypeParameter => false,
            _ => true,
        };
        return isImmutable && !IsReference(variable) && !MayChangeUnseen(variable);
    }

    public bool MayChangeUnseen(ISymbol variable)
    {
        // A primary constructor's parameter is a field, which another part of the type can write.
        bool isField = variable.ContainingSymbol.DeclaringSyntaxReferences.Any(it => it.GetSyntax() is TypeDeclarationSyntax);
        return isField || referenced.Contains(variable) || (captured.Contains(variable) && reassigned.Contains(variable));
    }

    private static bool IsReference(ISymbol variable) =>
        variable is ILocalSymbol { RefKind: not RefKind.None } or IParameterSymbol { RefKind: not RefKind.None };

    private void Record(IdentifierNameSyntax name, ISymbol variable, ITypeSymbol type)
    {
        ExpressionSyntax use = (name.Parent is MemberAccessExpressionSyntax or MemberBindingExpressionSyntax && !name.IsUnqualified() ? (ExpressionSyntax)name.Parent : name).Whole();
        if (IsAssigned(use))
        {
            reassigned.Add(variable);
        }
        if (use.Parent is RefExpressionSyntax or MakeRefExpressionSyntax or ArgumentSyntax { RefKindKeyword.Text: "ref" or "in" } || (!type.IsReferenceType && IsRefReceiver(use)))
        {
            referenced.Add(variable);
        }
        if (!type.IsReferenceType ? use.Ancestors().TakeWhile(outer => outer is ExpressionSyntax).Any(TakesAnAddress) : use.Parent.IsKind(SyntaxKind.AddressOfExpression))
        {
            referenced.Add(variable);
            pointedAt.Add(variable);
        }
        if (variable is not IFieldSymbol && name.Function() is { } function && function is not MemberDeclarationSyntax
            && !variable.Locations.Any(place => place.SourceTree == name.SyntaxTree && function.Span.Contains(place.SourceSpan)))
        {
            captured.Add(variable);
        }
    }

    private static bool IsAssigned(ExpressionSyntax use) => use.Parent switch
    {
        AssignmentExpressionSyntax assignment => assignment.Left == use,
        PrefixUnaryExpressionSyntax { OperatorToken.Text: "++" or "--" } or PostfixUnaryExpressionSyntax => true,
        ArgumentSyntax { Parent: TupleExpressionSyntax tuple } => IsAssigned(tuple.Whole()),
        ArgumentSyntax argument => argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword),
        _ => false,
    };

    private bool TakesAnAddress(SyntaxNode node) =>
        node.IsKind(SyntaxKind.AddressOfExpression)
            || (node is MemberAccessExpressionSyntax && model.GetSymbolInfo(node).Symbol is IFieldSymbol { IsFixedSizeBuffer: true });

    private bool IsRefReceiver(ExpressionSyntax use) =>
        use.Parent is MemberAccessExpressionSyntax access && model.GetSymbolInfo(access).Symbol
            is IMethodSymbol { ReducedFrom.Parameters: [{ RefKind: RefKind.Ref }, ..] } or { ContainingType.TypeKind: TypeKind.Extension };
}
