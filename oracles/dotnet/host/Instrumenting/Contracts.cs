namespace Sharpgate.Host;

/// <summary>A clause call in a prologue, or an attribute on a parameter or the return value.</summary>
/// <param name="Kind">requires, assume or ensures.</param>
/// <param name="Condition">Null where the clause means nothing for the value's type.</param>
internal sealed record Clause(string Kind, SyntaxNode Source, ExpressionSyntax? Condition);

/// <summary>Finds a program's contracts by symbol, so that a look-alike API counts for nothing.</summary>
internal sealed class Contracts
{
    /// <summary>The local that holds the returned value while postconditions are evaluated.</summary>
    public const string ResultName = "__result";

    private const string Api = "SharpProof.Attributes";

    private readonly Dictionary<SyntaxTree, SemanticModel> models;
    private readonly INamedTypeSymbol[] companions;

    public Contracts(CSharpCompilation compilation)
    {
        models = compilation.SyntaxTrees.ToDictionary(tree => tree, tree => compilation.GetSemanticModel(tree));
        Nodes = compilation.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantNodes());
        companions = [.. Nodes.OfType<ClassDeclarationSyntax>().Select(type => ModelOf(type).GetDeclaredSymbol(type)!).Where(type => TargetOf(type) is not null)];
    }

    public IEnumerable<SyntaxNode> Nodes { get; }

    /// <summary>Whether some companion has type parameters or arguments, which are not matched up.</summary>
    public bool HasGenericCompanion => companions.Any(type =>
        TargetOf(type) is INamedTypeSymbol { IsGenericType: true } || type.GetMembers().Any(member => member is IMethodSymbol { IsGenericMethod: true }));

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

    public SemanticModel ModelOf(SyntaxNode node) => models[node.SyntaxTree];

    public IMethodSymbol? Callable(SyntaxNode declaration) => Body(declaration) is null ? null : declaration switch
    {
        AnonymousFunctionExpressionSyntax lambda => ModelOf(lambda).GetSymbolInfo(lambda).Symbol as IMethodSymbol,
        BasePropertyDeclarationSyntax => (ModelOf(declaration).GetDeclaredSymbol(declaration) as IPropertySymbol)?.GetMethod,
        _ => ModelOf(declaration).GetDeclaredSymbol(declaration) as IMethodSymbol,
    };

    /// <summary>The member of <c>Contract</c> that a node calls, if any.</summary>
    public IMethodSymbol? ContractCall(SyntaxNode? node) =>
        node is InvocationExpressionSyntax call && ModelOf(call).GetSymbolInfo(call).Symbol is IMethodSymbol method
        && ApiName(method.ContainingType) == "Contract" ? method : null;

    /// <summary>Parameter attributes, then the prologue, then return attributes. A companion adds its attributes, and a missing prologue.</summary>
    public List<Clause> Of(IMethodSymbol callable, SyntaxNode body)
    {
        if (TargetOf(callable.ContainingType) is not null)
        {
            return [];
        }
        List<Clause> prologue = Prologue(body);
        IMethodSymbol[] sources = [callable];
        if (Counterpart(callable) is { DeclaringSyntaxReferences: [var declaration] } counterpart)
        {
            prologue = prologue is [] ? Prologue(Body(declaration.GetSyntax())) : prologue;
            sources = [callable, counterpart];
        }
        return
        [
            .. sources.SelectMany(source => source.Parameters).SelectMany(parameter => FromAttributes(
                "requires", parameter.GetAttributes(), parameter.RefKind == RefKind.Out ? null : parameter.Type, InputFor(parameter, callable))),
            .. prologue,
            .. sources.SelectMany(source => FromAttributes("ensures", source.GetReturnTypeAttributes(), source.ReturnType, ResultName)),
        ];
    }

    /// <summary>The callable's own input for a parameter of its own or of its counterpart, which lists the receiver first.</summary>
    public static string InputFor(IParameterSymbol parameter, IMethodSymbol callable)
    {
        int receivers = ((IMethodSymbol)parameter.ContainingSymbol).Parameters.Length - callable.Parameters.Length;
        return parameter.Ordinal < receivers ? "this" : "@" + callable.Parameters[parameter.Ordinal - receivers].Name;
    }

    /// <summary>The parameter of a companion's method that a node names, if any.</summary>
    public IParameterSymbol? CompanionParameter(SyntaxNode node) =>
        node is IdentifierNameSyntax { Parent: not NameColonSyntax }
        && ModelOf(node).GetSymbolInfo(node).Symbol is IParameterSymbol { ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Ordinary } method } parameter
        && TargetOf(method.ContainingType) is not null ? parameter : null;

    private List<Clause> Prologue(SyntaxNode? body)
    {
        IEnumerable<SyntaxNode?> statements = body is BlockSyntax block
            ? block.Statements.Select(statement => (statement as ExpressionStatementSyntax)?.Expression)
            : [body];
        return
        [
            .. statements
                .TakeWhile(statement => ContractCall(statement) is { ReturnsVoid: true })
                .Cast<InvocationExpressionSyntax>()
                .Select(call => new Clause(ContractCall(call)!.Name.ToLowerInvariant(), call, call.ArgumentList.Arguments[0].Expression)),
        ];
    }

    private static ITypeSymbol? TargetOf(INamedTypeSymbol? type) => type?.GetAttributes()
        .FirstOrDefault(attribute => ApiName(attribute.AttributeClass) == "ContractForAttribute")?.ConstructorArguments[0].Value as ITypeSymbol;

    private IMethodSymbol? Counterpart(IMethodSymbol callable)
    {
        SymbolEqualityComparer same = SymbolEqualityComparer.Default;
        var types = callable.Parameters.Select(parameter => parameter.Type);
        types = callable.IsStatic ? types : types.Prepend(callable.ContainingType);
        return companions
            .Where(companion => callable.MethodKind == MethodKind.Ordinary && same.Equals(TargetOf(companion), callable.ContainingType))
            .SelectMany(companion => companion.GetMembers(callable.Name)).OfType<IMethodSymbol>()
            .FirstOrDefault(method => method.Parameters.Select(parameter => parameter.Type).SequenceEqual(types, same));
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
