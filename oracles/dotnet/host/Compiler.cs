using Microsoft.CodeAnalysis.Emit;
using SharpProof.Attributes;

namespace Sharpgate.Host;

/// <summary>An assembly's bytes, or the errors that stood in their way.</summary>
internal sealed record Emitted(byte[]? Image, Diagnostic[] Errors);

/// <summary>Roslyn with the references read once. Compilations derive from empty ones to share their symbols.</summary>
internal sealed class Compiler
{
    public const string FileName = "program.cs";

    private readonly CSharpCompilation debug, release, instrumented;

    public Compiler(string referenceFolder)
    {
        var references = Directory.GetFiles(referenceFolder, "*.dll").Order(StringComparer.Ordinal)
            .Append(typeof(Contract).Assembly.Location)
            .Select(path => MetadataReference.CreateFromFile(path));
        var options = new CSharpCompilationOptions(
            OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, warningLevel: 0, concurrentBuild: false);
        debug = CSharpCompilation.Create("program", [], references, options);
        // Binds the references, which a derived compilation shares only once they are bound.
        LibraryRoots = [.. debug.GlobalNamespace.GetMembers().Select(member => member.Name)];
        release = debug.WithOptions(options.WithOptimizationLevel(OptimizationLevel.Release));
        instrumented = debug.AddReferences(MetadataReference.CreateFromFile(typeof(Probe).Assembly.Location));
    }

    /// <summary>The names that the references put in the global namespace.</summary>
    public HashSet<string> LibraryRoots { get; }

    public static SyntaxTree Parse(string source, string path = FileName, IEnumerable<string>? defines = null) =>
        CSharpSyntaxTree.ParseText(
            source, new CSharpParseOptions(documentationMode: DocumentationMode.None, preprocessorSymbols: defines), path);

    public CSharpCompilation Debug(IReadOnlyList<SyntaxTree> trees) => With(debug, trees);

    public CSharpCompilation Release(IReadOnlyList<SyntaxTree> trees) => With(release, trees);

    /// <summary>A debug build that can call <see cref="Probe"/>.</summary>
    public CSharpCompilation Instrumented(IReadOnlyList<SyntaxTree> trees) => With(instrumented, trees);

    public static Emitted Emit(CSharpCompilation compilation)
    {
        using var image = new MemoryStream();
        EmitResult result = compilation.Emit(image);
        return new Emitted(result.Success ? image.ToArray() : null, Errors(result.Diagnostics));
    }

    public static Diagnostic[] Errors(IEnumerable<Diagnostic> diagnostics) =>
        [.. diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)];

    public static string Message(Diagnostic error) =>
        error.GetMessage(System.Globalization.CultureInfo.InvariantCulture);

    public static void WriteErrors(Utf8JsonWriter json, IEnumerable<Diagnostic> errors) =>
        json.WriteArray("errors", errors.OrderBy(error => error.Location.SourceSpan.Start), error =>
        {
            json.WriteStartObject();
            json.WriteString("id", error.Id);
            json.WriteString("message", Message(error));
            if (error.Location.IsInSource)
            {
                Position.Of(error.Location).Write(json, "position");
            }
            json.WriteEndObject();
        });

    private static CSharpCompilation With(CSharpCompilation empty, IReadOnlyList<SyntaxTree> trees)
    {
        CSharpCompilation compilation = empty.AddSyntaxTrees(trees);
        return trees.Any(tree => tree.GetCompilationUnitRoot().Members.Any(SyntaxKind.GlobalStatement))
            ? compilation.WithOptions(compilation.Options.WithOutputKind(OutputKind.ConsoleApplication))
            : compilation;
    }
}

/// <summary>One-based, in UTF-16 units, and deaf to <c>#line</c>.</summary>
internal readonly record struct Position(int Line, int Column)
{
    public static Position Of(Location location)
    {
        var start = location.GetLineSpan().StartLinePosition;
        return new Position(start.Line + 1, start.Character + 1);
    }

    public static void Write(Utf8JsonWriter json, string? name, Location location) => Of(location).Write(json, name, location.SourceTree?.FilePath);

    public void Write(Utf8JsonWriter json, string? name, string? file = null)
    {
        if (name is not null)
        {
            json.WritePropertyName(name);
        }
        json.WriteStartObject();
        if (file is not null)
        {
            json.WriteString("file", file);
        }
        json.WriteNumber("line", Line);
        json.WriteNumber("column", Column);
        json.WriteEndObject();
    }
}
