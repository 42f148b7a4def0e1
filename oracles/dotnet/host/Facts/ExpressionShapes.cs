namespace Sharpgate.Host;

/// <summary>How Roslyn's parser groups a file's expressions.</summary>
internal static class ExpressionShapes
{
    /// <summary>Parents come before their children. Types are left out, and so is the name after a dot.</summary>
    public static IEnumerable<ExpressionSyntax> In(SyntaxTree tree) =>
        tree.GetRoot()
            .DescendantNodes(node => node is ArrayTypeSyntax or not (UsingDirectiveSyntax or TypeSyntax))
            .OfType<ExpressionSyntax>()
            .Where(IsOperand);

    public static void Write(Utf8JsonWriter json, SyntaxTree tree, ByteSpans spans) =>
        json.WriteArray("shapes", In(tree), node => spans.WriteObject(json, node.GetLocation(), () =>
        {
            (string kind, SyntaxToken? symbol) = Classify(node);
            if (symbol is null)
            {
                json.WriteString("kind", kind);
            }
            else
            {
                json.WriteStartObject("kind");
                json.WriteString(kind, symbol.Value.Text);
                json.WriteEndObject();
            }
        }));

    private static bool IsOperand(ExpressionSyntax node) => node switch
    {
        OmittedArraySizeExpressionSyntax or ArrayTypeSyntax => false,
        TypeSyntax when node.Parent is MemberAccessExpressionSyntax access => access.Expression == node,
        TypeSyntax when node.Parent is MemberBindingExpressionSyntax or BaseExpressionColonSyntax or NameEqualsSyntax => false,
        TypeSyntax => !SyntaxFacts.IsInNamespaceOrTypeContext(node) && node.Parent is not BaseNamespaceDeclarationSyntax,
        _ => true,
    };

    private static (string Kind, SyntaxToken? Operator) Classify(ExpressionSyntax node) => node switch
    {
        BinaryExpressionSyntax binary => ("binary", binary.OperatorToken),
        AssignmentExpressionSyntax assignment => ("assignment", assignment.OperatorToken),
        PrefixUnaryExpressionSyntax prefix => ("prefix", prefix.OperatorToken),
        PostfixUnaryExpressionSyntax postfix => ("postfix", postfix.OperatorToken),
        CheckedExpressionSyntax context => ("checked", context.Keyword),
        CastExpressionSyntax => ("cast", null),
        ConditionalExpressionSyntax => ("conditional", null),
        ParenthesizedExpressionSyntax => ("parenthesized", null),
        InvocationExpressionSyntax => ("invocation", null),
        MemberAccessExpressionSyntax => ("member_access", null),
        ElementAccessExpressionSyntax => ("element_access", null),
        ConditionalAccessExpressionSyntax => ("conditional_access", null),
        BaseObjectCreationExpressionSyntax => ("object_creation", null),
        ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax => ("array_creation", null),
        IsPatternExpressionSyntax => ("is_pattern", null),
        SwitchExpressionSyntax => ("switch", null),
        AnonymousFunctionExpressionSyntax => ("lambda", null),
        LiteralExpressionSyntax => ("literal", null),
        TypeSyntax or InstanceExpressionSyntax => ("name", null),
        _ => ("other", null),
    };
}
