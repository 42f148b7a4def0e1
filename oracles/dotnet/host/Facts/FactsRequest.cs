namespace Sharpgate.Host;

/// <summary>Answers a facts request with one item per file, in order.</summary>
internal static class FactsRequest
{
    public static void Answer(JsonElement request, Compiler compiler, Channel channel)
    {
        string[] defines = [.. request.Items("defines").Select(define => define.GetString()!)];
        SyntaxTree[] trees = [.. request.Items("files").Select((text, index) => Compiler.Parse(text.GetString()!, $"{index}.cs", defines))];
        CSharpCompilation compilation = compiler.Debug(trees);
        var spans = new ByteSpans(trees);
        bool lacksTypes = Compiler.Errors(compilation.GetDeclarationDiagnostics()).Length > 0;
        foreach (SyntaxTree tree in trees)
        {
            channel.Add(json =>
            {
                SemanticModel model = compilation.GetSemanticModel(tree);
                Diagnostic[] errors = Compiler.Errors(model.GetDiagnostics());
                json.WriteStartObject();
                new SemanticFacts(json, model, spans).Write();
                ExpressionShapes.Write(json, tree, spans);
                json.WriteArray("members_with_errors", MembersWithErrors(model, errors, lacksTypes), member => spans.Write(json, member.GetLocation()));
                Compiler.WriteErrors(json, errors);
                json.WriteEndObject();
            });
        }
    }

    private static IEnumerable<SyntaxNode> MembersWithErrors(SemanticModel model, Diagnostic[] errors, bool lacksTypes) =>
        model.SyntaxTree.GetRoot()
            .DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or BaseTypeDeclarationSyntax)
            .Where(node => node is MemberDeclarationSyntax and not (BaseNamespaceDeclarationSyntax or BaseTypeDeclarationSyntax))
            .Where(member => errors.Any(error => member.Span.IntersectsWith(error.Location.SourceSpan)) || (lacksTypes && UsesAnErrorType(model, member)));

    // A missing type is reported where it is named, and not again where a member of that type is used.
    private static bool UsesAnErrorType(SemanticModel model, SyntaxNode member) =>
        member.DescendantNodes().OfType<ExpressionSyntax>().Any(node => SemanticFacts.IsBroken(model.GetTypeInfo(node).Type));
}
