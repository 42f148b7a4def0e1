using Microsoft.CodeAnalysis.Operations;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Sharpgate.Host;

/// <summary>Sends each write, each use of a static field and each <c>new</c> of one file through an <see cref="EffectProbe"/>.</summary>
internal sealed class EffectMarker : Editor
{
    private const string Probe = "global::Sharpgate.Host.EffectProbe";

    /// <summary>Library members that can write and leave everything as it was.</summary>
    private static readonly HashSet<string> Overwriting = ["Clear", "Fill", "Copy", "CopyTo", "Resize", "Reverse", "Sort", "SetValue"];

    private int kept;

    public EffectMarker(SemanticModel model)
    {
        bool IsRun(SyntaxNode node) => node switch
        {
            AttributeListSyntax or QueryExpressionSyntax => false,
            AnonymousFunctionExpressionSyntax lambda => model.GetTypeInfo(lambda).ConvertedType?.ContainingNamespace?.Name != "Expressions",
            InvocationExpressionSyntax call => model.GetOperation(call) is not INameOfOperation,
            _ => true,
        };
        // Operands come before what is made of them, so that their edits end up inside.
        foreach (ExpressionSyntax node in model.SyntaxTree.GetRoot().DescendantNodes(IsRun).OfType<ExpressionSyntax>().Reverse())
        {
            Mark(node, model.GetOperation(node));
        }
    }

    private static bool IsStorage(ISymbol member) => member is IFieldSymbol { IsConst: false }
        || member.ContainingType.GetMembers().Any(other => other is IFieldSymbol field && SymbolEqualityComparer.Default.Equals(field.AssociatedSymbol, member));

    private static bool IsWritten(IOperation operation) => operation.Parent switch
    {
        IAssignmentOperation assignment => assignment.Target == operation,
        ITupleOperation tuple => IsWritten(tuple),
        var parent => parent is IIncrementOrDecrementOperation,
    };

    private void Mark(ExpressionSyntax node, IOperation? operation)
    {
        switch (operation)
        {
            case ISimpleAssignmentOperation { IsRef: true }:
            case IAssignmentOperation when node.Parent is InitializerExpressionSyntax { Parent: BaseObjectCreationExpressionSyntax or WithExpressionSyntax or AssignmentExpressionSyntax }:
            case IAssignmentOperation or IIncrementOrDecrementOperation when operation.Type?.TypeKind is TypeKind.Pointer or TypeKind.FunctionPointer:
                break;
            case IDeconstructionAssignmentOperation { Target: IDeclarationExpressionOperation }:
                break;
            case IDeconstructionAssignmentOperation taking when taking.Target.Descendants().Any(part => part is IDeclarationExpressionOperation):
                Wrap(taking.Value.Syntax, "Unplaced");
                break;
            case IDeconstructionAssignmentOperation or ICoalesceAssignmentOperation:
                Wrap(node, "Unplaced");
                break;
            case IAssignmentOperation assignment when node is AssignmentExpressionSyntax:
                MarkWrite(node, assignment.Target);
                break;
            case IIncrementOrDecrementOperation step:
                MarkWrite(node, step.Target);
                break;
            case IMemberReferenceOperation { Member: { IsStatic: true, DeclaringSyntaxReferences: not [] } member } when IsStorage(member):
                if (member is IFieldSymbol { IsReadOnly: false, Type.TypeKind: not (TypeKind.Pointer or TypeKind.FunctionPointer) })
                {
                    Edit(node, visited => InvocationExpression(
                        ParseExpression($"{Probe}.Static"), ArgumentList([Argument(null, Token(SyntaxKind.RefKeyword), (ExpressionSyntax)visited)])));
                }
                else if (!IsWritten(operation) && node.Parent is not (ArgumentSyntax { RefKindKeyword.RawKind: not 0 } or RefExpressionSyntax)
                    && (operation.Type!.IsReferenceType || operation.Parent is not IMemberReferenceOperation parent || !IsWritten(parent)))
                {
                    Wrap(node, "Shared");
                }
                break;
            case IObjectCreationOperation or IArrayCreationOperation
                when node is ObjectCreationExpressionSyntax or ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax && operation.Type!.IsReferenceType:
                Wrap(node, "Created");
                break;
            case IInvocationOperation { TargetMethod: { DeclaringSyntaxReferences: [], ReturnsVoid: false } } call
                when call.Arguments.FirstOrDefault(argument => argument.Parameter?.RefKind is RefKind.Out or RefKind.Ref) is { } written:
                MarkWrite(node, written.Value);
                break;
            case IInvocationOperation { TargetMethod: { DeclaringSyntaxReferences: [] } target } when Overwriting.Contains(target.Name):
                if (node.FirstAncestorOrSelf<StatementSyntax>() is ExpressionStatementSyntax statement)
                {
                    Edit(statement, visited => Block(ParseStatement($"{Probe}.Unplaced(0);"), (StatementSyntax)visited));
                }
                else if (node.Parent is ArrowExpressionClauseSyntax { Parent: BaseMethodDeclarationSyntax method } && target.ReturnsVoid)
                {
                    Edit(method, visited => ((BaseMethodDeclarationSyntax)visited).WithExpressionBody(null).WithSemicolonToken(default).WithBody(
                        Block(ParseStatement($"{Probe}.Unplaced(0);"), ExpressionStatement(((BaseMethodDeclarationSyntax)visited).ExpressionBody!.Expression))));
                }
                break;
        }
    }

    private void MarkWrite(ExpressionSyntax write, IOperation target)
    {
        if (write.Parent is ConditionalAccessExpressionSyntax access && access.WhenNotNull == write)
        {
            Wrap(write.Ancestors().TakeWhile(outer => outer is ConditionalAccessExpressionSyntax).Last(), "Unplaced");
            return;
        }
        switch (target)
        {
            case IMemberReferenceOperation { Instance.Type.IsValueType: true } part when IsStorage(part.Member):
                MarkWrite(write, part.Instance!);
                break;
            case IMemberReferenceOperation { Instance: null } field when IsStorage(field.Member):
                Wrap(write, "Shared");
                break;
            case IMemberReferenceOperation { Instance: { Type.IsReferenceType: true } owner } field when IsStorage(field.Member):
                MarkOwner(write, owner, "Wrote");
                break;
            case IArrayElementReferenceOperation element:
                MarkOwner(write, element.ArrayReference, "Wrote");
                break;
            case IPropertyReferenceOperation { Property: { DeclaringSyntaxReferences: [], RefKind: RefKind.None }, Instance: { Type.IsReferenceType: true } owner }:
                MarkOwner(write, owner, "Stored");
                break;
            case IParameterReferenceOperation { Parameter.RefKind: not RefKind.None } or ILocalReferenceOperation { Local.IsRef: true }:
                Wrap(write, "WroteThrough", $", in {target.Syntax}");
                break;
            case IInstanceReferenceOperation when write.FirstAncestorOrSelf<ConstructorDeclarationSyntax>() is null:
                Wrap(write, "WroteThrough", ", in this");
                break;
            case IParameterReferenceOperation or ILocalReferenceOperation or IDeclarationExpressionOperation or IDiscardOperation or IInstanceReferenceOperation:
            case IPropertyReferenceOperation { Property: { DeclaringSyntaxReferences: not [], RefKind: RefKind.None } }:
                break;
            default:
                Wrap(write, "Unplaced");
                break;
        }
    }

    /// <summary>The probe runs after the write, which may throw instead.</summary>
    private void MarkOwner(ExpressionSyntax write, IOperation owner, string probe)
    {
        if (owner is IInstanceReferenceOperation)
        {
            Wrap(write, probe, ", this");
            return;
        }
        string name = $"__owner{kept++}";
        Wrap(owner.Syntax, "Keep", $", out var {name}");
        Wrap(write, probe, $", {name}");
    }

    private void Wrap(SyntaxNode node, string probe, string moreArguments = "")
    {
        var call = (InvocationExpressionSyntax)ParseExpression($"{Probe}.{probe}(value{moreArguments})");
        Edit(node, visited => call.ReplaceNode(call.ArgumentList.Arguments[0].Expression, visited));
    }
}
