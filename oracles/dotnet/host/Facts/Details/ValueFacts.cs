using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

internal enum ConversionSource { Identity, OfType, OfForm }

internal enum Effect { Isolated, Reads, Any }

/// <summary>What an expression's context does with its value, and what evaluating it may do.</summary>
internal sealed class ValueFacts(SemanticModel model, VariableUses variables)
{
    private readonly Dictionary<ExpressionSyntax, Effect> effects = [];

    public bool HasValue(ExpressionSyntax node)
    {
        bool isName = node is TypeSyntax or MemberAccessExpressionSyntax;
        return node is not BaseExpressionSyntax
            && !(isName && model.GetSymbolInfo(node).Symbol is INamespaceOrTypeSymbol or IDiscardSymbol or ILabelSymbol or null)
            && !SemanticFacts.IsBroken(model.GetTypeInfo(node).Type);
    }

    public ITypeSymbol? NaturalType(ExpressionSyntax node)
    {
        bool isTypeless = node.Bare() switch
        {
            AnonymousFunctionExpressionSyntax or CollectionExpressionSyntax or ThrowExpressionSyntax or InitializerExpressionSyntax => true,
            LiteralExpressionSyntax literal => literal.IsKind(SyntaxKind.DefaultLiteralExpression),
            var name and (SimpleNameSyntax or MemberAccessExpressionSyntax) => model.GetSymbolInfo(name).Symbol is IMethodSymbol,
            _ => false,
        };
        return !isTypeless && model.GetTypeInfo(node).Type is { SpecialType: not SpecialType.System_Void } type ? type : null;
    }

    public ConversionSource ConversionOf(ExpressionSyntax node)
    {
        Conversion conversion = model.GetConversion(node.Whole());
        SyntaxNode? context = node.Whole().Parent;
        // Roslyn shows no conversion on the operand of a cast.
        bool isConverted = !conversion.IsIdentity || context is CastExpressionSyntax;
        bool dependsOnForm = NaturalType(node) is null || conversion.IsInlineArray || node.Bare() switch
        {
            ImplicitObjectCreationExpressionSyntax or TupleExpressionSyntax or RefExpressionSyntax or DeclarationExpressionSyntax => true,
            StackAllocArrayCreationExpressionSyntax or ImplicitStackAllocArrayCreationExpressionSyntax => true,
            ConditionalExpressionSyntax { WhenTrue: RefExpressionSyntax } => true,
            ConditionalExpressionSyntax or SwitchExpressionSyntax => isConverted,
            // A handler takes a sum of interpolated strings as one.
            var text when IsInterpolated(text) => isConverted || context is BinaryExpressionSyntax,
            _ => false,
        };
        return dependsOnForm ? ConversionSource.OfForm : conversion.IsIdentity ? ConversionSource.Identity : ConversionSource.OfType;
    }

    public bool IsAliased(ExpressionSyntax node)
    {
        IOperation? user = model.GetOperation(node.Bare())?.Parent;
        while (user is IConversionOperation { IsImplicit: true, OperatorMethod: null })
        {
            user = user.Parent;
        }
        IEnumerable<IParameterSymbol>? parameters = user switch
        {
            IArgumentOperation { Parameter: { } parameter } => new[] { parameter },
            IConversionOperation conversion => conversion.OperatorMethod?.Parameters,
            IBinaryOperation binary => binary.OperatorMethod?.Parameters,
            IUnaryOperation unary => unary.OperatorMethod?.Parameters,
            ICompoundAssignmentOperation assignment => assignment.OperatorMethod?.Parameters,
            _ => null,
        };
        return parameters?.Any(parameter => parameter.RefKind != RefKind.None) ?? false;
    }

    /// <summary>Whether <c>var</c> in the declaration of a local gives the type that it has.</summary>
    public bool IsInferable(SyntaxNode declaration, ILocalSymbol local)
    {
        ITypeSymbol? inferred = declaration switch
        {
            ForEachStatementSyntax loop => model.GetForEachStatementInfo(loop).ElementType,
            VariableDeclaratorSyntax { Initializer.Value: var value } when ConversionOf(value) == ConversionSource.Identity => NaturalType(value),
            _ => null,
        };
        return local.Type.IsSameAs(inferred) && model.LookupNamespacesAndTypes(declaration.SpanStart, name: "var").IsEmpty;
    }

    public Effect EffectOf(ExpressionSyntax node)
    {
        if (!effects.TryGetValue(node, out Effect effect))
        {
            effects[node] = effect = ConvertsQuietly(node.Whole()) ? OwnEffect(node.Bare()) : Effect.Any;
        }
        return effect;
    }

    private static bool IsInterpolated(ExpressionSyntax node) => node.Bare() switch
    {
        BinaryExpressionSyntax sum => IsInterpolated(sum.Right) && IsInterpolated(sum.Left),
        var other => other is InterpolatedStringExpressionSyntax,
    };

    // Converting a tuple converts its elements, and making a span of an array checks the array's type.
    private bool ConvertsQuietly(ExpressionSyntax node) => model.GetConversion(node) switch
    {
        { IsIdentity: true } => true,
        { IsSpan: true } => model.GetTypeInfo(node).Type?.SpecialType == SpecialType.System_String,
        { IsImplicit: true, IsUserDefined: false, IsDynamic: false, IsInlineArray: false } => model.GetTypeInfo(node).Type?.WithoutNullable() is not { IsTupleType: true },
        _ => false,
    };

    private Effect OwnEffect(ExpressionSyntax node)
    {
        if (node is LiteralExpressionSyntax or DefaultExpressionSyntax or TypeOfExpressionSyntax || model.GetConstantValue(node).HasValue)
        {
            return Effect.Isolated;
        }
        return node switch
        {
            ThisExpressionSyntax => model.GetTypeInfo(node).Type is { IsReferenceType: true } ? Effect.Isolated : Effect.Reads,
            SimpleNameSyntax or MemberAccessExpressionSyntax => EffectOfName(node),
            AnonymousFunctionExpressionSyntax => CapturesWhatMayChange(node) ? Effect.Reads : Effect.Isolated,
            BinaryExpressionSyntax binary when IsTotal(model.GetOperation(node)) => Most(binary.Left, binary.Right),
            PrefixUnaryExpressionSyntax unary when IsTotal(model.GetOperation(node)) => EffectOf(unary.Operand),
            ConditionalExpressionSyntax choice when model.GetTypeInfo(choice.Condition).Type?.SpecialType == SpecialType.System_Boolean =>
                Most(choice.Condition, choice.WhenTrue, choice.WhenFalse),
            _ => Effect.Any,
        };
    }

    private Effect Most(params ExpressionSyntax[] operands) => operands.Max(EffectOf);

    private Effect EffectOfName(ExpressionSyntax name)
    {
        bool isOfThis = name is SimpleNameSyntax or MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax };
        return model.GetSymbolInfo(name).Symbol switch
        {
            var variable and (ILocalSymbol or IParameterSymbol) => variables.IsIsolated(variable) ? Effect.Isolated : Effect.Reads,
            IRangeVariableSymbol => Effect.Reads,
            IFieldSymbol { Name: "Empty", ContainingType.SpecialType: SpecialType.System_String } => Effect.Isolated,
            // Reading any other static field may run a type's initializer.
            IFieldSymbol { IsStatic: false, IsVolatile: false } or IEventSymbol { IsStatic: false } when isOfThis => Effect.Reads,
            _ => Effect.Any,
        };
    }

    // A lambda needs what it captures to be assigned, which a call of a local function may do.
    private bool CapturesWhatMayChange(ExpressionSyntax lambda) =>
        lambda.DescendantNodes().OfType<IdentifierNameSyntax>().Select(name => model.GetSymbolInfo(name).Symbol).Any(symbol =>
            symbol is IMethodSymbol { MethodKind: MethodKind.LocalFunction } || (symbol is ILocalSymbol or IParameterSymbol && variables.MayChangeUnseen(symbol)));

    /// <summary>Whether an operator is the language's own, and has a result for all operands.</summary>
    private static bool IsTotal(IOperation? operation)
    {
        bool isPlain = operation?.Type?.WithoutNullable() is { SpecialType: not SpecialType.System_Decimal } type
            && TypeSpeller.KindOf(type) is TypeCategory.Integral or TypeCategory.Real;
        return isPlain && operation
            is IUnaryOperation { OperatorMethod: null, IsChecked: false }
            or IBinaryOperation { OperatorMethod: null, IsChecked: false, OperatorKind: not (BinaryOperatorKind.Divide or BinaryOperatorKind.Remainder) };
    }
}
