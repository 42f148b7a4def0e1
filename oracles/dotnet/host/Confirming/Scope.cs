using System.Runtime.Loader;

namespace Sharpgate.Host;

/// <summary>What the type names of a counterexample mean, seen from its callable, in one load of the program.</summary>
internal sealed class Scope(Callable callable, Assembly program)
{
    public const BindingFlags Declared =
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private static readonly string[] LibraryNamespaces = ["System", "System.Collections.Generic"];

    public Assembly Program { get; } = program;

    /// <summary>One for each of the callable's type parameters.</summary>
    public Type[] Arguments { get; set; } = [];

    /// <param name="expected">The type of the place that the value goes to, which settles a name that is not in scope.</param>
    public Type Resolve(TypeSyntax name, Type? expected = null)
    {
        if (name is IdentifierNameSyntax simple && expected?.Name == simple.Identifier.ValueText)
        {
            return expected;
        }
        if (callable.Model.GetSpeculativeTypeInfo(callable.Position, name, SpeculativeBindingOption.BindAsTypeOrNamespace).Type is { } bound && IsWhole(bound))
        {
            return Of(bound);
        }
        return name switch
        {
            ArrayTypeSyntax array => array.RankSpecifiers.Reverse().Aggregate(Resolve(array.ElementType, Innermost(expected)), (element, rank) => ArrayOf(element, rank.Rank)),
            QualifiedNameSyntax qualified => Resolve(qualified.Right, expected),
            SimpleNameSyntax unseen => OutOfScope(unseen, expected),
            _ => throw new BadCall($"`{name}` is not a type"),
        };
    }

    public Type Of(ITypeSymbol type) => type switch
    {
        ITypeParameterSymbol parameter => Arguments[Array.FindIndex(callable.TypeParameters, own => SymbolEqualityComparer.Default.Equals(own, parameter))],
        IArrayTypeSymbol array => ArrayOf(Of(array.ElementType), array.Rank),
        INamedTypeSymbol named => Closed(Definition(named), [.. Callable.TypeArguments(named).Select(Of)]),
        _ => throw new BadCall($"a value of type `{type}` cannot be built"),
    };

    private static bool IsWhole(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => IsWhole(array.ElementType),
        INamedTypeSymbol named => named.TypeKind != TypeKind.Error && Callable.TypeArguments(named).All(IsWhole),
        _ => true,
    };

    private static Type? Innermost(Type? type) => type is { IsArray: true } ? Innermost(type.GetElementType()) : type;

    private static Type ArrayOf(Type element, int rank) => rank == 1 ? element.MakeArrayType() : element.MakeArrayType(rank);

    private static Type Closed(Type definition, Type[] arguments) => arguments is [] ? definition : definition.MakeGenericType(arguments);

    private static string RuntimeName(INamedTypeSymbol type) => type switch
    {
        { ContainingType: { } outer } => $"{RuntimeName(outer)}+{type.MetadataName}",
        { ContainingNamespace.IsGlobalNamespace: true } => type.MetadataName,
        _ => $"{type.ContainingNamespace}.{type.MetadataName}",
    };

    private Type Definition(INamedTypeSymbol type)
    {
        Assembly home = type.DeclaringSyntaxReferences is []
            ? AssemblyLoadContext.GetLoadContext(Program)!.LoadFromAssemblyName(new AssemblyName(type.ContainingAssembly.Name))
            : Program;
        return home.GetType(RuntimeName(type), throwOnError: true)!;
    }

    private Type OutOfScope(SimpleNameSyntax name, Type? expected)
    {
        string runtimeName = name.Identifier.ValueText + (name.Arity == 0 ? "" : $"`{name.Arity}");
        if (expected?.Name == runtimeName)
        {
            return expected;
        }
        Compilation compilation = callable.Model.Compilation;
        INamedTypeSymbol[] own = [.. compilation.GetSymbolsWithName(name.Identifier.ValueText, SymbolFilter.Type).OfType<INamedTypeSymbol>()
            .Where(type => type.Arity == name.Arity)];
        INamedTypeSymbol[] candidates = own is not [] ? own
            : [.. LibraryNamespaces.Select(space => compilation.GetTypeByMetadataName($"{space}.{runtimeName}")).OfType<INamedTypeSymbol>()];
        return candidates is [var only] && !Callable.TypeArguments(only.ContainingType).Any()
            ? Closed(Definition(only), [.. (name as GenericNameSyntax)?.TypeArgumentList.Arguments.Select(argument => Resolve(argument)) ?? []])
            : throw new BadCall($"`{name}` does not name exactly one type");
    }
}
