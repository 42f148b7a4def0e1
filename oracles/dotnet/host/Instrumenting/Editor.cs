namespace Sharpgate.Host;

/// <summary>Makes edits that were planned on the original tree. Each gets its node with the edits inside it made.</summary>
internal abstract class Editor : CSharpSyntaxRewriter
{
    private readonly Dictionary<SyntaxNode, Func<SyntaxNode, SyntaxNode>> edits = [];

    public override SyntaxNode? Visit(SyntaxNode? node)
    {
        SyntaxNode? visited = base.Visit(node);
        return node is not null && edits.TryGetValue(node, out var edit) ? edit(visited!) : visited;
    }

    protected void Edit(SyntaxNode node, Func<SyntaxNode, SyntaxNode> edit) =>
        edits[node] = edits.TryGetValue(node, out var earlier) ? visited => edit(earlier(visited)) : edit;
}
