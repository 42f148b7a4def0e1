namespace Sharpgate.Host;

/// <summary>A clause call in a prologue, or an attribute on a parameter or the return value.</summary>
/// <param name="Kind">requires, assume or ensures.</param>
/// <param name="Condition">Null where the clause means nothing for the value's type.</param>
internal sealed record Clause(string Kind, SyntaxNode Source, ExpressionSyntax? Condition);

/// <summary>Finds a program's contracts by symbol, so that a look-alike API counts for nothing.</summary>
internal sealed class Contracts(SemanticModel model)
{
    /// <summary>The local that holds the returned value while postconditions are evaluated.</summary>
    public const string ResultName = "__result";

    private const string Api = "SharpProof.Attributes";

    public SemanticModel Model { get; } = model;

    /// <summary>The block or expression that a declaration runs, if it declares a callable.</summary>
    public static SyntaxNode? Body(SyntaxNode declaration) => declaration switch
    {
        BaseMethodDeclarationSyntax method => (SyntaxNode?)method.Body ?? method.ExpressionBody?.Expression,
        AccessorDeclarationSyntax accessor => (SyntaxNode?)accessor.Body ?? accessor.ExpressionBody?.Expression,
        LocalFunctionStatementSyntax local => (SyntaxNode?)local.Body ?? local.ExpressionBody?.Expression,
        AnonymousFunctionExpressionSyntax lambda => lambda.Body,
        PropertyDeclarationSyntax property => property.ExpressionBody?.Expression,
        IndexerDeclarationSyntax indexer => indexer.ExpressionBody?.Expression,
        _ => null,
    };

    public IMethodSymbol? Callable(SyntaxNode declaration) => Body(declaration) is null ? null : declaration switch
    {
        AnonymousFunctionExpressionSyntax lambda => Model.GetSymbolInfo(lambda).Symbol as IMethodSymbol,
        BasePropertyDeclarationSyntax => (Model.GetDeclaredSymbol(declaration) as IPropertySymbol)?.GetMethod,
        _ => Model.GetDeclaredSymbol(declaration) as IMethodSymbol,
    };

    public bool HasCompanions() => Model.SyntaxTree.GetRoot().DescendantNodes().OfType<ClassDeclarationSyntax>()
        .SelectMany(type => Model.GetDeclaredSymbol(type)!.GetAttributes())
        .Any(attribute => ApiName(attribute.AttributeClass) == "ContractForAttribute");

    /// <summary>The member of <c>Contract</c> that a node calls, if any.</summary>
    public IMethodSymbol? ContractCall(SyntaxNode? node) =>
        node is InvocationExpressionSyntax call && Model.GetSymbolInfo(call).Symbol is IMethodSymbol method
        && ApiName(method.ContainingType) == "Contract" ? method : null;

    /// <summary>Parameter attributes, then the prologue, then return attributes.</summary>
    public List<Clause> Of(IMethodSymbol callable, SyntaxNode body)
    {
        IEnumerable<SyntaxNode?> statements = body is BlockSyntax block
            ? block.Statements.Select(statement => (statement as ExpressionStatementSyntax)?.Expression)
            : [body];
        var prologue = statements
            .TakeWhile(statement => ContractCall(statement) is { ReturnsVoid: true })
            .Cast<InvocationExpressionSyntax>()
            .Select(call => new Clause(ContractCall(call)!.Name.ToLowerInvariant(), call, call.ArgumentList.Arguments[0].Expression));
        return
        [
            .. callable.Parameters.SelectMany(parameter => FromAttributes(
                "requires", parameter.GetAttributes(), parameter.RefKind == RefKind.Out ? null : parameter.Type, "@" + parameter.Name)),
            .. prologue,
            .. FromAttributes("ensures", callable.GetReturnTypeAttributes(), callable.ReturnType, ResultName),
        ];
    }

    private static string? ApiName(INamedTypeSymbol? type) => type?.ContainingAssembly?.Name == Api ? type.Name : null;

    private static IEnumerable<Clause> FromAttributes(string kind, IEnumerable<AttributeData> attributes, ITypeSymbol? type, string value)
    {
        // Int128 holds every integer and both bounds, so no comparison wraps.
        bool integer = type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_UInt64;
        string wide = $"(global::System.Int128){value}";
        foreach (AttributeData attribute in attributes)
        {
            string? name = ApiName(attribute.AttributeClass);
            string? condition = name switch
            {
                "NotNullAttribute" when type is { IsRefLikeType: false, SpecialType: not SpecialType.System_Void } => $"(object){value} != null",
                "PositiveAttribute" when integer => $"{wide} > 0",
                "InRangeAttribute" when integer && attribute.ConstructorArguments is [{ Value: long low }, { Value: long high }] && low <= high =>
                    $"{wide} >= {low}L && {wide} <= {high}L",
                _ => null,
            };
            if (name is not null)
            {
                yield return new Clause(
                    kind, attribute.ApplicationSyntaxReference!.GetSyntax(), condition is null ? null : SyntaxFactory.ParseExpression(condition));
            }
        }
    }
}
