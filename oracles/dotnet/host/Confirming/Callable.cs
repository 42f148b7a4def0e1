using Microsoft.CodeAnalysis.Text;

namespace Sharpgate.Host;

/// <summary>The method, constructor or accessor whose name is at some place in the source.</summary>
internal sealed class Callable
{
    public Callable(CSharpCompilation compilation, JsonElement counterexample)
    {
        SyntaxTree tree = compilation.SyntaxTrees.First(tree => tree.FilePath == counterexample.Text("file"));
        Model = compilation.GetSemanticModel(tree);
        int Index(string name) => counterexample.GetProperty(name).GetInt32() - 1;
        SyntaxNode? declaration = tree.GetRoot().FindToken(tree.GetText().Lines.GetPosition(new LinePosition(Index("line"), Index("column"))))
            .Parent?.AncestorsAndSelf().FirstOrDefault(node => node is MemberDeclarationSyntax or AccessorDeclarationSyntax or LocalFunctionStatementSyntax);
        Symbol = (declaration is null ? null : Model.GetDeclaredSymbol(declaration)) switch
        {
            IMethodSymbol { MethodKind: not (MethodKind.LocalFunction or MethodKind.StaticConstructor) } method => method,
            // Both accessors go by the property's name, and only one takes a value.
            IPropertySymbol { SetMethod: { } setter } when counterexample.Items("model").Any(entry => entry[0].ValueEquals("value")) => setter,
            IPropertySymbol { GetMethod: { } getter } => getter,
            _ => throw new BadCall("the claim is not that of a method, an accessor or an instance constructor"),
        };
        Position = (Contracts.Body(declaration!) ?? declaration!).SpanStart;
        TypeParameters = [.. TypeArguments(Symbol.ContainingType).Cast<ITypeParameterSymbol>(), .. Symbol.TypeParameters];
    }

    public SemanticModel Model { get; }

    public IMethodSymbol Symbol { get; }

    /// <summary>Where names are looked up.</summary>
    public int Position { get; }

    /// <summary>The outermost type's first, and the method's last.</summary>
    public ITypeParameterSymbol[] TypeParameters { get; }

    public IEnumerable<ITypeSymbol> AllowedExceptions => Symbol.GetAttributes().Concat(Symbol.AssociatedSymbol?.GetAttributes() ?? [])
        .Where(attribute => attribute.AttributeClass?.ToDisplayString() == "SharpProof.Attributes.AllowedExceptionsAttribute")
        .SelectMany(attribute => attribute.ConstructorArguments)
        .SelectMany(argument => argument.Kind == TypedConstantKind.Array ? argument.Values : [argument])
        .Select(argument => argument.Value).OfType<ITypeSymbol>();

    /// <summary>As the runtime lists them, with those of the types around it.</summary>
    public static IEnumerable<ITypeSymbol> TypeArguments(INamedTypeSymbol? type) =>
        type is null ? [] : TypeArguments(type.ContainingType).Concat(type.TypeArguments);

    /// <summary>Overloads are emitted in the order of their symbols.</summary>
    public MethodBase In(Type owner)
    {
        IMethodSymbol declared = Symbol.PartialDefinitionPart ?? Symbol;
        int earlier = declared.ContainingType.GetMembers().OfType<IMethodSymbol>()
            .TakeWhile(other => !SymbolEqualityComparer.Default.Equals(other, declared))
            .Count(other => other.MetadataName == declared.MetadataName && other.Parameters.Length == declared.Parameters.Length
                && other is not { IsPartialDefinition: true, PartialImplementationPart: null });
        return owner.GetMembers(Scope.Declared).OfType<MethodBase>()
            .Where(method => method.Name == declared.MetadataName && method.GetParameters().Length == declared.Parameters.Length)
            .OrderBy(method => method.MetadataToken)
            .ElementAt(earlier);
    }
}
