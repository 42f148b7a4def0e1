namespace Sharpgate.Host;

internal enum TypeCategory { Integral, Real, Reference, Nullable, Struct, TypeParameter, Restricted }

/// <summary>Writes types as source text, and gives null where that text would not compile or would mean another type.</summary>
internal sealed class TypeSpeller(SemanticModel model)
{
    private static readonly SymbolDisplayFormat WithAnnotations = SymbolDisplayFormat.FullyQualifiedFormat
        .AddMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.IncludeNullableReferenceTypeModifier);

    private static readonly SymbolDisplayFormat WithoutKeywords = SymbolDisplayFormat.FullyQualifiedFormat
        .RemoveMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.UseSpecialTypes);

    private readonly Dictionary<SyntaxNode, Dictionary<ISymbol, string?>> byScope = [];

    public static TypeCategory KindOf(ITypeSymbol type) => type switch
    {
        IDynamicTypeSymbol or IPointerTypeSymbol or IFunctionPointerTypeSymbol => TypeCategory.Restricted,
        { IsRefLikeType: true } or ITypeParameterSymbol { AllowsRefLikeType: true } => TypeCategory.Restricted,
        { SpecialType: SpecialType.System_TypedReference or SpecialType.System_ArgIterator or SpecialType.System_RuntimeArgumentHandle } => TypeCategory.Restricted,
        { IsReferenceType: true } => TypeCategory.Reference,
        ITypeParameterSymbol => TypeCategory.TypeParameter,
        { TypeKind: TypeKind.Enum } or { IsNativeIntegerType: true } => TypeCategory.Integral,
        { SpecialType: >= SpecialType.System_Boolean and <= SpecialType.System_UInt64 } => TypeCategory.Integral,
        { SpecialType: SpecialType.System_Decimal or SpecialType.System_Single or SpecialType.System_Double } => TypeCategory.Real,
        { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } => TypeCategory.Nullable,
        _ => TypeCategory.Struct,
    };

    public string? Plain(ITypeSymbol type, SyntaxNode place)
    {
        SyntaxNode scope = place.AncestorsAndSelf().FirstOrDefault(node => node is MemberDeclarationSyntax or LocalFunctionStatementSyntax or BaseListSyntax or AttributeSyntax) ?? place;
        if (!byScope.TryGetValue(scope, out var known))
        {
            byScope[scope] = known = new(SymbolEqualityComparer.Default);
        }
        if (!known.TryGetValue(type, out string? text))
        {
            known[type] = text = Spell(type, place.SpanStart);
        }
        return text;
    }

    /// <summary>With <c>?</c> on what may be null, so that nullable analysis learns nothing new from the text.</summary>
    public string? Annotated(ITypeSymbol type, SyntaxNode place)
    {
        string? plain = Plain(type, place);
        // C# 8 refuses `T?` for an unconstrained T.
        bool annotates = plain is not null
            && model.GetNullableContext(place.SpanStart).AnnotationsEnabled()
            && (model.VersionNumber() >= 900 || !Parts(type).Any(part => part is ITypeParameterSymbol));
        return annotates ? type.ToDisplayString(WithAnnotations) : plain;
    }

    /// <summary>For a <c>using</c> directive at the top of the file, in any language version.</summary>
    public string? ForDirective(INamedTypeSymbol type, SyntaxNode place)
    {
        bool isFree = Plain(type, place) is not null
            && model.Compilation.IsSymbolAccessibleWithin(type, model.Compilation.Assembly)
            && !Parts(type).Any(part => part is ITypeParameterSymbol or IDynamicTypeSymbol or { IsTupleType: true });
        string text = isFree ? type.ToDisplayString(WithoutKeywords) : "";
        return text.StartsWith("global::", StringComparison.Ordinal) && !text.EndsWith('?') ? text : null;
    }

    private string? Spell(ITypeSymbol type, int position)
    {
        if (!Parts(type).All(CanBeNamed))
        {
            return null;
        }
        string text = Spelling.Of(type);
        // A type parameter may be hidden, and a type may be in two assemblies or behind an extern alias.
        bool isFound = SyntaxFacts.GetKeywordKind(text) != SyntaxKind.None
            || (model.IsAccessible(position, type)
                && type.IsSameAs(model.GetSpeculativeTypeInfo(position, SyntaxFactory.ParseTypeName(text), SpeculativeBindingOption.BindAsTypeOrNamespace).Type));
        // In async code that is a keyword, and Roslyn does not escape it.
        return isFound && !text.Contains("await", StringComparison.Ordinal) ? text : null;
    }

    private bool CanBeNamed(ITypeSymbol part) => part switch
    {
        IErrorTypeSymbol or IPointerTypeSymbol or IFunctionPointerTypeSymbol => false,
        { IsAnonymousType: true } or INamedTypeSymbol { IsUnboundGenericType: true } => false,
        { IsTupleType: true } => model.VersionNumber() >= 700,
        { IsNativeIntegerType: true } => model.VersionNumber() >= 900,
        _ => !part.GetAttributes().Any(attribute => attribute.AttributeClass?.Name is "ObsoleteAttribute" or "ExperimentalAttribute"),
    };

    private static IEnumerable<ITypeSymbol> Parts(ITypeSymbol type)
    {
        IEnumerable<ITypeSymbol> inner = type switch
        {
            IArrayTypeSymbol array => [array.ElementType],
            INamedTypeSymbol { ContainingType: { } outer } nested => [outer, .. nested.TypeArguments],
            INamedTypeSymbol named => named.TypeArguments,
            _ => [],
        };
        return inner.SelectMany(Parts).Prepend(type);
    }
}
