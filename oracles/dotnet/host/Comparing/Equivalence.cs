namespace Sharpgate.Host;

/// <summary>The best evidence that two compilations mean the same. The names are those of <c>equivalence.rs</c>.</summary>
internal static class Equivalence
{
    public static void Write(Utf8JsonWriter json, CSharpCompilation before, CSharpCompilation after, Watchdog watchdog)
    {
        (string kind, string detail) = Judge(before, after, watchdog);
        json.WriteStartObject();
        json.WriteString("kind", kind);
        json.WriteString("detail", detail);
        json.WriteEndObject();
    }

    private static (string Kind, string Detail) Judge(CSharpCompilation before, CSharpCompilation after, Watchdog watchdog)
    {
        SyntaxTree[] Changed(CSharpCompilation one, CSharpCompilation other) => [.. one.SyntaxTrees.Except(other.SyntaxTrees)];
        SyntaxTree[] old = Changed(before, after), @new = Changed(after, before);
        string[] conditions = [.. Conditions(before, old).Union(Conditions(after, @new))];
        if (old.Any(tree => tree.GetRoot().DescendantNodes(descendIntoTrivia: true).OfType<UndefDirectiveTriviaSyntax>().Any(it => conditions.Contains(it.Name.ValueText))))
        {
            return ("guard", "an #undef erases conditional calls");
        }
        if (Emit(before, old, conditions).Image is not { } first)
        {
            return ("guard", "the baseline cannot be emitted");
        }
        Emitted variant = Emit(after, @new, conditions);
        if (variant.Image is not { } second)
        {
            return ("differs", $"it cannot be emitted: {Compiler.Message(variant.Errors[0])}");
        }
        if (first.AsSpan().SequenceEqual(second))
        {
            return ("identical-assembly", "");
        }
        using Listing left = new(first), right = new(second);
        string[] differing = [.. left.Entries.Keys.Union(right.Entries.Keys).Where(key => left.Entries.GetValueOrDefault(key) != right.Entries.GetValueOrDefault(key))];
        if (differing.Length == 0)
        {
            return ("identical-il", "");
        }
        if ((Harmless.Objection(before, left) ?? Harmless.Objection(after, right)) is { } objection)
        {
            return ("guard", $"it was not run, since it uses {objection}");
        }
        watchdog.Begin(0, Stage.Debug);
        return Behaviour.Compare(left, right, differing);
    }

    /// <summary>The symbols without which a call in these files is erased, arguments and all.</summary>
    private static IEnumerable<string> Conditions(CSharpCompilation compilation, SyntaxTree[] trees) =>
        from tree in trees
        let model = compilation.GetSemanticModel(tree)
        from node in tree.GetRoot().DescendantNodes()
        where node is InvocationExpressionSyntax or AttributeSyntax
        from symbol in WithBases(model.GetSymbolInfo(node).Symbol is { } target && node is AttributeSyntax ? target.ContainingType : model.GetSymbolInfo(node).Symbol)
        from attribute in symbol.GetAttributes()
        where attribute.AttributeClass?.Name == nameof(System.Diagnostics.ConditionalAttribute)
        select $"{attribute.ConstructorArguments.FirstOrDefault().Value}";

    private static IEnumerable<ISymbol> WithBases(ISymbol? symbol) => symbol is null
        ? []
        : WithBases((ISymbol?)(symbol as IMethodSymbol)?.OverriddenMethod ?? (symbol as INamedTypeSymbol)?.BaseType).Prepend(symbol);

    private static Emitted Emit(CSharpCompilation compilation, SyntaxTree[] changed, string[] conditions)
    {
        foreach (SyntaxTree tree in changed)
        {
            // The tree is not parsed again, so #if keeps the branches that it had.
            var options = ((CSharpParseOptions)tree.Options).WithPreprocessorSymbols(tree.Options.PreprocessorSymbolNames.Union(conditions.Where(SyntaxFacts.IsValidIdentifier)));
            compilation = compilation.ReplaceSyntaxTree(tree, tree.WithRootAndOptions(tree.GetRoot(), options));
        }
        return Compiler.Emit(compilation.WithOptions(compilation.Options.WithOptimizationLevel(OptimizationLevel.Release).WithDeterministic(true)));
    }
}
