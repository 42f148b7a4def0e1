namespace Sharpgate.Host;

/// <summary>Answers a facts request with one item per file, in order.</summary>
internal static class FactsRequest
{
    public static void Answer(JsonElement request, Compiler compiler, Channel channel)
    {
        string[] defines = [.. request.Items("defines").Select(define => define.GetString()!)];
        string version = request.GetProperty("language_version").GetString() ?? "default";
        var options = new CSharpParseOptions(
            LanguageVersionFacts.TryParse(version, out LanguageVersion known) ? known : throw new InvalidDataException($"unknown language version {version}"),
            DocumentationMode.None,
            preprocessorSymbols: defines);
        SyntaxTree[] trees = [.. request.Items("files").Select((text, index) => CSharpSyntaxTree.ParseText(text.GetString()!, options, $"{index}.cs"))];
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
                if (request.Flag("details"))
                {
                    new DetailsWriter(json, model, spans).Write();
                }
                ExpressionShapes.Write(json, tree, spans);
                json.WriteArray("members_with_errors", MembersWithErrors(model, errors, lacksTypes), member => spans.Write(json, member.GetLocation()));
                Compiler.WriteErrors(json, errors);
                json.WriteEndObject();
            });
        }
    }

    /// <summary>Adds the facts and details of some files of a compilation that has no errors.</summary>
    public static void Write(CSharpCompilation compilation, IEnumerable<SyntaxTree> wanted, Channel channel)
    {
        var spans = new ByteSpans(compilation.SyntaxTrees);
        foreach (SyntaxTree tree in wanted)
        {
            channel.Add(json =>
            {
                SemanticModel model = compilation.GetSemanticModel(tree);
                json.WriteStartObject();
                new SemanticFacts(json, model, spans).Write();
                new DetailsWriter(json, model, spans).Write();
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
