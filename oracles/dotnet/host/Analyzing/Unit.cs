using System.Text;

namespace Sharpgate.Host;

/// <summary>One compilation, kept open so that a variant of it parses only the files that it changes.</summary>
internal sealed class Unit
{
    private readonly SyntaxTree[] trees;
    private readonly CSharpCompilation written;
    private readonly GeneratorDriver? generators;

    public Unit(JsonElement files, Settings settings)
    {
        Settings = settings;
        trees = [.. files.EnumerateArray().Select(file => Parse(Path.GetFullPath(file[0].GetString()!, settings.Folder), file[1].GetString()!))];
        CSharpCompilation whole = written = settings.Empty.AddSyntaxTrees(trees);
        if (!settings.Generators.IsEmpty)
        {
            GeneratorDriver driver = CSharpGeneratorDriver
                .Create(settings.Generators, settings.AdditionalFiles, settings.Arguments.ParseOptions, settings.Configuration)
                .RunGeneratorsAndUpdateCompilation(written, out Compilation generated, out _);
            whole = (CSharpCompilation)generated;
            // Every SDK project has generators, and most use none.
            generators = whole.SyntaxTrees.Length > trees.Length ? driver : null;
        }
        Baseline = WithKind(whole);
    }

    public CSharpCompilation Baseline { get; }

    public Settings Settings { get; }

    public int FileCount => trees.Length;

    /// <summary>The files keep their positions, and generated ones follow them.</summary>
    /// <param name="changes">The new text of some files, by position.</param>
    public CSharpCompilation With(JsonElement changes) =>
        With(changes.EnumerateObject().Select(change => (int.Parse(change.Name), change.Value.GetString()!)));

    public CSharpCompilation With(int file, string text) => With([(file, text)]);

    private CSharpCompilation With(IEnumerable<(int File, string Text)> changes)
    {
        CSharpCompilation changed = written;
        foreach ((int file, string text) in changes)
        {
            changed = changed.ReplaceSyntaxTree(trees[file], Parse(trees[file].FilePath, text));
        }
        if (changed == written)
        {
            return Baseline;
        }
        if (generators is not null)
        {
            generators.RunGeneratorsAndUpdateCompilation(changed, out Compilation generated, out _);
            changed = (CSharpCompilation)generated;
        }
        return WithKind(changed);
    }

    private static CSharpCompilation WithKind(CSharpCompilation compilation) =>
        compilation.Options.OutputKind == OutputKind.DynamicallyLinkedLibrary && compilation.SyntaxTrees.Any(HasTopLevelStatements)
            ? compilation.WithOptions(compilation.Options.WithOutputKind(OutputKind.ConsoleApplication))
            : compilation;

    private static bool HasTopLevelStatements(SyntaxTree tree) => tree.GetCompilationUnitRoot().Members.Any(SyntaxKind.GlobalStatement);

    private SyntaxTree Parse(string path, string text) => CSharpSyntaxTree.ParseText(text, Settings.Arguments.ParseOptions, path, Encoding.UTF8);
}
