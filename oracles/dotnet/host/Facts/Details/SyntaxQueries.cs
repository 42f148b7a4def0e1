namespace Sharpgate.Host;

/// <summary>Small questions that several kinds of detail ask.</summary>
internal static class SyntaxQueries
{
    /// <summary>703 for C# 7.3. Roslyn numbers the versions up to 7.0 by their major part alone.</summary>
    public static int VersionNumber(this SemanticModel model)
    {
        int version = (int)((CSharpParseOptions)model.SyntaxTree.Options).LanguageVersion;
        return version < 100 ? version * 100 : version;
    }

    /// <summary>Without the parentheses, <c>!</c> and <c>checked</c> around it, none of which the compiler keeps.</summary>
    public static ExpressionSyntax Bare(this ExpressionSyntax node) => Wrapped(node) is { } inner ? inner.Bare() : node;

    /// <summary>With those wrappers.</summary>
    public static ExpressionSyntax Whole(this ExpressionSyntax node) =>
        node.Parent is ExpressionSyntax outer && Wrapped(outer) == node ? outer.Whole() : node;

    public static bool IsSameAs(this ISymbol? symbol, ISymbol? other) =>
        symbol is not null && SymbolEqualityComparer.Default.Equals(symbol, other);

    public static ITypeSymbol WithoutNullable(this ITypeSymbol type) =>
        type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T, TypeArguments: [var underlying] } ? underlying : type;

    /// <summary>Whether the name is looked up in scope, and not among something's members.</summary>
    public static bool IsUnqualified(this SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access => access.Expression == name,
        QualifiedNameSyntax qualified => qualified.Left == name,
        MemberBindingExpressionSyntax or AliasQualifiedNameSyntax or NameColonSyntax or NameEqualsSyntax => false,
        _ => true,
    };

    /// <summary>The lambda, local function, query or member whose code this is.</summary>
    public static SyntaxNode? Function(this SyntaxNode node) =>
        node.Ancestors().FirstOrDefault(outer => outer is AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax
            or QueryExpressionSyntax or (MemberDeclarationSyntax and not GlobalStatementSyntax));

    private static ExpressionSyntax? Wrapped(ExpressionSyntax node) => node switch
    {
        ParenthesizedExpressionSyntax parenthesized => parenthesized.Expression,
        CheckedExpressionSyntax context => context.Expression,
        PostfixUnaryExpressionSyntax suppressed when suppressed.IsKind(SyntaxKind.SuppressNullableWarningExpression) => suppressed.Operand,
        _ => null,
    };
}
