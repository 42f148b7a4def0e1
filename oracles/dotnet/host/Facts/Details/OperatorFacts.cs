using Microsoft.CodeAnalysis.Operations;

namespace Sharpgate.Host;

/// <summary>The other ways to write a binary operator that give the same result.</summary>
internal sealed class OperatorFacts(SemanticModel model)
{
    public bool IsSymmetric(BinaryExpressionSyntax node) =>
        BuiltIn(node) is { Type: { } result }
        // Which of two NaNs a sum gives depends on their order.
        && (IsComparison(node) || (node.OperatorToken.Text is "+" or "*" or "&" or "|" or "^" && TypeSpeller.KindOf(result.WithoutNullable()) == TypeCategory.Integral))
        && !MayFindAnOperator(node.Left)
        && !MayFindAnOperator(node.Right);

    public bool IsNullTest(BinaryExpressionSyntax node) =>
        IsEquality(node) && node.Right.IsKind(SyntaxKind.NullLiteralExpression) && BuiltIn(node) is not null
        && model.GetTypeInfo(node.Left).Type is { IsReferenceType: true };

    public bool IsPatternTest(BinaryExpressionSyntax node)
    {
        // A pattern is never a constant, which reachability may depend on.
        if (!IsComparison(node) || BuiltIn(node) is null || model.GetConstantValue(node).HasValue
            || model.GetConstantValue(node.Right) is not { HasValue: true, Value: var constant }
            || model.GetTypeInfo(node.Left).Type is not { } tested
            || MeansAType(node.Right))
        {
            return false;
        }
        if (constant is null)
        {
            return IsEquality(node) && node.Right.IsKind(SyntaxKind.NullLiteralExpression) && TypeSpeller.KindOf(tested) switch
            {
                TypeCategory.Reference when tested is not ITypeParameterSymbol => true,
                TypeCategory.Reference or TypeCategory.TypeParameter => !tested.IsValueType && model.VersionNumber() >= 800,
                var kind => kind == TypeCategory.Nullable,
            };
        }
        ITypeSymbol type = tested.WithoutNullable();
        // On an `object`, `==` compares references and a pattern compares values.
        return (type.SpecialType == SpecialType.System_String || TypeSpeller.KindOf(type) is TypeCategory.Integral or TypeCategory.Real)
            && model.ClassifyConversion(node.Right, type) is { IsImplicit: true, IsUserDefined: false }
            && constant switch
            {
                // NaN equals nothing, and matches itself.
                float number => float.IsFinite(number),
                double number => double.IsFinite(number),
                _ => IsEquality(node) || !IsAnEndOf(type, constant),
            };
    }

    private static bool IsEquality(BinaryExpressionSyntax node) => node.OperatorToken.Text is "==" or "!=";

    private static bool IsComparison(BinaryExpressionSyntax node) => IsEquality(node) || node.OperatorToken.Text is "<" or "<=" or ">" or ">=";

    /// <summary>The operation, if neither it nor the conversion of an operand runs the program's code.</summary>
    private IBinaryOperation? BuiltIn(BinaryExpressionSyntax node) =>
        model.GetOperation(node) is IBinaryOperation operation
        && operation.OperatorMethod?.ContainingType.SpecialType is null or SpecialType.System_String or SpecialType.System_Decimal
        && new[] { node.Left, node.Right }.All(operand =>
            !model.GetConversion(operand).IsUserDefined && (model.GetTypeInfo(operand).Type is not { } type || TypeSpeller.KindOf(type) != TypeCategory.Restricted))
            ? operation
            : null;

    // A type may declare an operator for one order of its operands only.
    private bool MayFindAnOperator(ExpressionSyntax operand)
    {
        for (ITypeSymbol? type = model.GetTypeInfo(operand).Type?.WithoutNullable(); type is { SpecialType: SpecialType.None }; type = type.BaseType)
        {
            if (type.GetMembers().Any(member => member is IMethodSymbol { MethodKind: MethodKind.UserDefinedOperator }))
            {
                return true;
            }
        }
        return false;
    }

    // After `is`, a name is a type if it can be one.
    private bool MeansAType(ExpressionSyntax constant) =>
        constant is SimpleNameSyntax or MemberAccessExpressionSyntax
        && SyntaxFactory.ParseTypeName(constant.ToString()) is { ContainsDiagnostics: false } name
        && model.GetSpeculativeTypeInfo(constant.SpanStart, name, SpeculativeBindingOption.BindAsTypeOrNamespace).Type is not (null or IErrorTypeSymbol);

    // The compiler refuses a pattern that can never match, such as `< 0` for a `uint`.
    private static bool IsAnEndOf(ITypeSymbol type, object constant)
    {
        decimal value = constant is char character ? character : Convert.ToDecimal(constant);
        (decimal Least, decimal Most) range = ((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type).SpecialType switch
        {
            SpecialType.System_SByte => (sbyte.MinValue, sbyte.MaxValue),
            SpecialType.System_Byte => (0, byte.MaxValue),
            SpecialType.System_Int16 => (short.MinValue, short.MaxValue),
            SpecialType.System_UInt16 or SpecialType.System_Char => (0, ushort.MaxValue),
            SpecialType.System_Int32 or SpecialType.System_IntPtr => (int.MinValue, int.MaxValue),
            SpecialType.System_UInt32 or SpecialType.System_UIntPtr => (0, uint.MaxValue),
            SpecialType.System_Int64 => (long.MinValue, long.MaxValue),
            SpecialType.System_UInt64 => (0, ulong.MaxValue),
            _ => (decimal.MinValue, decimal.MaxValue),
        };
        return value <= range.Least || value >= range.Most;
    }
}
