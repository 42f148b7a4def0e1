using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

/// <summary>One file's facts, as <c>csharp/src/facts.rs</c> defines them. What did not bind is left out.</summary>
internal sealed class SemanticFacts(Utf8JsonWriter json, SemanticModel model, ByteSpans spans)
{
    private readonly Dictionary<ISymbol, int> numbers = new(SymbolEqualityComparer.Default);
    private readonly List<ISymbol> table = [];

    public static bool IsBroken(ITypeSymbol? type) => type switch
    {
        IErrorTypeSymbol => true,
        IArrayTypeSymbol array => IsBroken(array.ElementType),
        IPointerTypeSymbol pointer => IsBroken(pointer.PointedAtType),
        INamedTypeSymbol named => !named.IsUnboundGenericType && named.TypeArguments.Any(IsBroken),
        _ => false,
    };

    public void Write()
    {
        SyntaxNode root = model.SyntaxTree.GetRoot();
        json.WriteArray("names", root.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)), WriteName);
        json.WriteArray("expressions", ExpressionShapes.In(model.SyntaxTree), WriteExpression);
        json.WriteArray("calls", root.DescendantNodes(), WriteCall);
        json.WriteArray("symbols", table, WriteSymbol);
    }

    private void WriteName(SyntaxToken token)
    {
        ISymbol? symbol = token.Parent switch
        {
            SimpleNameSyntax name => model.GetSymbolInfo(name).Symbol,
            // These declare something that the token does not name.
            ArgumentSyntax or TupleElementSyntax or null => null,
            var declaration => model.GetDeclaredSymbol(declaration),
        };
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor or MethodKind.Destructor })
        {
            symbol = symbol.ContainingType;
        }
        bool inferred = token.Parent is IdentifierNameSyntax { IsVar: true } && symbol?.Name != "var";
        if (!inferred && symbol is not null && KindOf(symbol) is not null)
        {
            spans.WriteObject(json, token.GetLocation(), () => json.WriteNumber("symbol", Number(symbol)));
        }
    }

    private void WriteExpression(ExpressionSyntax node)
    {
        var info = model.GetTypeInfo(node);
        bool isValue = node is not (TypeSyntax or MemberAccessExpressionSyntax)
            || model.GetSymbolInfo(node).Symbol is not (INamespaceOrTypeSymbol or null);
        if (!isValue || IsBroken(info.Type) || IsBroken(info.ConvertedType))
        {
            return;
        }
        spans.WriteObject(json, node.GetLocation(), () =>
        {
            // Roslyn describes a bare `default` as it is after its conversion.
            bool isTypeless = IsBareDefault(node);
            WriteType("natural_type", isTypeless ? null : info.Type);
            WriteType("converted_type", info.ConvertedType);
            if (!isTypeless && model.GetConstantValue(node) is { HasValue: true } constant)
            {
                WriteConstant(constant.Value);
            }
        });
    }

    private static bool IsBareDefault(ExpressionSyntax node) => node switch
    {
        ParenthesizedExpressionSyntax parenthesized => IsBareDefault(parenthesized.Expression),
        PostfixUnaryExpressionSyntax suppressed => IsBareDefault(suppressed.Operand),
        _ => node.IsKind(SyntaxKind.DefaultLiteralExpression),
    };

    private void WriteType(string name, ITypeSymbol? type)
    {
        if (type is { SpecialType: not SpecialType.System_Void })
        {
            json.WriteString(name, Spelling.Of(type));
        }
    }

    private void WriteConstant(object? value)
    {
        if (value is null or float or double or decimal)
        {
            json.WriteString("constant", value is null ? "null" : "real");
            return;
        }
        json.WriteStartObject("constant");
        switch (value)
        {
            case bool flag:
                json.WriteBoolean("bool", flag);
                break;
            case string text:
                json.WriteUtf16("string", text);
                break;
            case ulong large:
                json.WriteNumber("integer", large);
                break;
            default:
                json.WriteNumber("integer", Convert.ToInt64(value));
                break;
        }
        json.WriteEndObject();
    }

    private void WriteCall(SyntaxNode node)
    {
        if (node is not (InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax)
            || model.GetSymbolInfo(node).Symbol is not IMethodSymbol { IsVararg: false } target)
        {
            return;
        }
        IOperation? operation = model.GetOperation(node);
        var bound = (operation as IInvocationOperation)?.Arguments ?? (operation as IObjectCreationOperation)?.Arguments;
        if (bound is not { } passed)
        {
            return;
        }
        // Seen as declared, an extension method has its receiver as the first parameter.
        int receiver = target.ReducedFrom is null ? 0 : 1;
        IMethodSymbol declared = target.ReducedFrom ?? target;
        var written = node.ChildNodes().OfType<ArgumentListSyntax>().SelectMany(list => list.Arguments);
        int Parameter(ArgumentSyntax argument, int position) => argument.NameColon is { } name
            ? declared.Parameters.First(parameter => parameter.Name == name.Name.Identifier.ValueText).Ordinal
            : Math.Min(position + receiver, declared.Parameters.Length - 1);
        // Extension methods are only tried when no instance method applies.
        bool IsRival(ISymbol method) => target.ReducedFrom is not null || method is not IMethodSymbol { ReducedFrom: not null };
        spans.WriteObject(json, node.GetLocation(), () =>
        {
            json.WriteNumber("target", Number(declared));
            json.WriteArray("parameters", declared.Parameters, parameter => json.WriteStringValue(parameter.Name));
            json.WriteArray("arguments", written.Select(Parameter), json.WriteNumberValue);
            json.WriteBoolean("expanded", passed.Any(argument => argument.ArgumentKind is ArgumentKind.ParamArray or ArgumentKind.ParamCollection));
            json.WriteBoolean("overloaded", target.MethodKind == MethodKind.Constructor
                ? target.ContainingType.InstanceConstructors.Length > 1
                : model.GetMemberGroup(((InvocationExpressionSyntax)node).Expression).Count(IsRival) > 1);
            json.WriteBoolean("erasable", declared.IsConditional || declared.IsPartialDefinition || declared.PartialDefinitionPart is not null);
        });
    }

    private int Number(ISymbol symbol)
    {
        symbol = ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition;
        // An accessor has copies of its indexer's parameters.
        if (symbol is IParameterSymbol { ContainingSymbol: IMethodSymbol { AssociatedSymbol: IPropertySymbol indexer } } copy)
        {
            symbol = indexer.Parameters.ElementAtOrDefault(copy.Ordinal) ?? copy;
        }
        if (numbers.TryAdd(symbol, table.Count))
        {
            table.Add(symbol);
        }
        return numbers[symbol];
    }

    private void WriteSymbol(ISymbol symbol)
    {
        json.WriteStartObject();
        json.WriteString("kind", KindOf(symbol));
        json.WriteString("full_name", symbol is ILocalSymbol or IParameterSymbol or ITypeParameterSymbol ? symbol.Name : FullName(symbol));
        if (symbol is { IsImplicitlyDeclared: false } and not INamespaceSymbol && symbol.Locations is [{ IsInSource: true } name, ..])
        {
            json.WritePropertyName("declaration");
            spans.WriteObject(json, name, () => json.WriteNumber("file", spans.FileOf(name)));
        }
        json.WriteEndObject();
    }

    private static string FullName(ISymbol symbol)
    {
        ISymbol? outer = (ISymbol?)symbol.ContainingType ?? symbol.ContainingNamespace;
        // As written, where the runtime says `.ctor`, or `IFace.Name` for an explicit implementation.
        string name = symbol is IMethodSymbol { MethodKind: MethodKind.Constructor, ContainingType: { } type } ? type.Name : symbol.Name.Split('.')[^1];
        return outer is null or INamespaceSymbol { IsGlobalNamespace: true } ? name : $"{FullName(outer)}.{name}";
    }

    private static string? KindOf(ISymbol symbol) => symbol switch
    {
        INamespaceSymbol { IsGlobalNamespace: false } => "namespace",
        ITypeParameterSymbol => "type_parameter",
        INamedTypeSymbol and not IErrorTypeSymbol => "type",
        IMethodSymbol { MethodKind: MethodKind.Constructor } => "constructor",
        IMethodSymbol => "method",
        IPropertySymbol => "property",
        IFieldSymbol => "field",
        IParameterSymbol => "parameter",
        ILocalSymbol => "local",
        _ => null,
    };
}
