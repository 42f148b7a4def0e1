using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

/// <summary>The other ways to write a name that lookup answers alike.</summary>
internal sealed class NameFacts(SemanticModel model, IEnumerable<SyntaxNode> nodes, TypeSpeller types)
{
    private readonly ILookup<string, SimpleNameSyntax> unqualified =
        nodes.OfType<SimpleNameSyntax>().Where(name => name.IsUnqualified()).ToLookup(name => name.Identifier.ValueText);

    private readonly Dictionary<ISymbol, bool> harmlessImports = new(SymbolEqualityComparer.Default);

    public string? Qualifier(SimpleNameSyntax name) => (name.IsUnqualified() ? Named(name, name) : null) switch
    {
        INamespaceSymbol space => Prefix(space.ContainingNamespace),
        INamedTypeSymbol type when types.Plain(type, name) is null => null,
        INamedTypeSymbol { ContainingType: { } outer } => Spelling.Of(outer) + ".",
        INamedTypeSymbol type => Prefix(type.ContainingNamespace),
        _ => null,
    };

    public string? Import(ExpressionSyntax node)
    {
        ISymbol? symbol = node switch
        {
            SimpleNameSyntax name when name.IsUnqualified() => Named(node, name),
            QualifiedNameSyntax qualified => Named(node, qualified.Right),
            MemberAccessExpressionSyntax access => Named(node, access.Name),
            PredefinedTypeSyntax { Parent: MemberAccessExpressionSyntax } when !IsFixedName(node) => model.GetSymbolInfo(node).Symbol,
            _ => null,
        };
        return symbol is INamedTypeSymbol type ? types.ForDirective(type, node) : null;
    }

    public bool HasImplicitThis(SimpleNameSyntax name)
    {
        if (!name.IsUnqualified() || !IsInstanceMember(model.GetSymbolInfo(name).Symbol) || IsFixedName(name))
        {
            return false;
        }
        IOperation? receiver = model.GetOperation(name) switch
        {
            IMemberReferenceOperation reference => reference.Instance,
            _ when name.Parent is InvocationExpressionSyntax call => (model.GetOperation(call) as IInvocationOperation)?.Instance,
            _ => null,
        };
        return receiver is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance };
    }

    public bool HasRedundantThis(MemberAccessExpressionSyntax access)
    {
        if (access.Expression is not ThisExpressionSyntax || model.GetSymbolInfo(access).Symbol is not { } member)
        {
            return false;
        }
        // Without a receiver, static overloads would be candidates too.
        var found = model.LookupSymbols(access.SpanStart, name: member.Name);
        return found.All(IsInstanceMember) && found.Any(symbol => symbol.OriginalDefinition.IsSameAs(member.OriginalDefinition));
    }

    public bool IsImportable(MemberAccessExpressionSyntax access) =>
        model.GetSymbolInfo(access).Symbol is { IsStatic: true, ContainingType: { } type } member and not (ITypeSymbol or IMethodSymbol { IsExtensionMethod: true })
        && type.IsSameAs(model.GetSymbolInfo(access.Expression).Symbol)
        && Import(access.Expression) is not null
        // Its extension methods come along, which is harmless if they are in scope already.
        && (!(type.IsStatic && type.MightContainExtensionMethods) || access.Expression is SimpleNameSyntax || !type.GetMembers().Any(IsExtension))
        && model.LookupSymbols(access.SpanStart, name: member.Name).IsEmpty
        && IsHarmlessImport(type);

    private static bool IsExtension(ISymbol member) => member is IMethodSymbol { IsExtensionMethod: true } or ITypeSymbol { TypeKind: TypeKind.Extension };

    private static bool IsInstanceMember(ISymbol? symbol) =>
        symbol is { IsStatic: false } and (IFieldSymbol or IPropertySymbol or IEventSymbol or IMethodSymbol { MethodKind: MethodKind.Ordinary });

    private static string Prefix(INamespaceSymbol space) =>
        space.IsGlobalNamespace ? "global::" : space.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) + ".";

    /// <summary>Whether the name declares or imports something, or is kept as written, in a string or in metadata.</summary>
    private static bool IsFixedName(SyntaxNode name) =>
        name.AncestorsAndSelf().Any(outer =>
            outer is UsingDirectiveSyntax or ExplicitInterfaceSpecifierSyntax or InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } }
            || (outer is NameSyntax && outer.Parent is BaseNamespaceDeclarationSyntax));

    /// <summary>The type or namespace that <paramref name="node"/> means by its own name, and not by an alias or as <c>var</c>.</summary>
    private INamespaceOrTypeSymbol? Named(ExpressionSyntax node, SimpleNameSyntax last)
    {
        ISymbol? symbol = model.GetSymbolInfo(node).Symbol;
        string written = last.Identifier.ValueText;
        symbol = node.Parent is AttributeSyntax ? symbol?.ContainingType : symbol;
        return symbol is INamespaceOrTypeSymbol named && (named.Name == written || named.Name == written + "Attribute")
            && model.GetAliasInfo(last) is null && !IsFixedName(node)
            ? named
            : null;
    }

    // Locals and the members of enclosing types are found before any import. Any other name could become ambiguous.
    private bool IsHarmlessImport(INamedTypeSymbol type)
    {
        bool IsFoundFirst(SimpleNameSyntax name) => model.GetSymbolInfo(name).Symbol switch
        {
            ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or ITypeParameterSymbol => true,
            var member when IsInstanceMember(member) => true,
            var member => name.Ancestors().OfType<TypeDeclarationSyntax>().Any(outer => model.GetDeclaredSymbol(outer).IsSameAs(member?.ContainingType)),
        };
        if (!harmlessImports.TryGetValue(type, out bool isHarmless))
        {
            var imported = type.GetMembers().Where(member => member.IsStatic || member is ITypeSymbol);
            harmlessImports[type] = isHarmless = imported.SelectMany(member => unqualified[member.Name]).All(IsFoundFirst);
        }
        return isHarmless;
    }
}
