using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace Sharpgate.Host;

/// <summary>
/// Compiles many programs into one assembly, each in a namespace of its own, which saves Roslyn's
/// fixed cost per compilation. A program takes part only if it cannot tell: it compiles there, its
/// names resolve as they would alone, and it calls nothing that could show it a type's name.
/// </summary>
internal sealed class Batch
{
    private const string NamespacePrefix = "__Sharpgate";

    /// <summary>The programs that are in the assemblies. The others need a compilation each.</summary>
    public List<Case> Members { get; } = [];

    public byte[]? Debug { get; private set; }

    public byte[]? Release { get; private set; }

    public static string NamespaceOf(Case program) => NamespacePrefix + program.Index;

    public Batch(Compiler compiler, IEnumerable<Case> programs, bool debug, bool release)
    {
        var trees = new List<(Case Program, SyntaxTree Tree)>();
        foreach (Case program in programs)
        {
            if (Wrap(program, compiler) is { } tree)
            {
                trees.Add((program, tree));
            }
        }
        // It can take several rounds, as errors in declarations hide those in bodies.
        while (trees.Count > 0)
        {
            SyntaxTree[] all = [.. trees.Select(entry => entry.Tree)];
            Emitted? first = debug ? Compiler.Emit(compiler.Debug(all)) : null;
            Emitted? second = release && first is not { Image: null } ? Compiler.Emit(compiler.Release(all)) : null;
            Diagnostic[] errors = [.. first?.Errors ?? [], .. second?.Errors ?? []];
            if (errors.Length == 0)
            {
                (Debug, Release) = (first?.Image, second?.Image);
                HashSet<string> exposed = Exposed((Debug ?? Release)!);
                Members.AddRange(
                    trees.Select(entry => entry.Program).Where(program => !exposed.Overlaps(["", NamespaceOf(program)])));
                return;
            }
            var failed = errors.Select(error => error.Location.SourceTree).ToHashSet();
            if (trees.RemoveAll(entry => failed.Contains(entry.Tree)) == 0)
            {
                return;
            }
        }
    }

    private static SyntaxTree? Wrap(Case program, Compiler compiler)
    {
        string text = $"namespace {NamespaceOf(program)} {{\n#line 1 \"{Compiler.FileName}\"\n{program.Source}\n}}";
        // With equal paths, Roslyn would visit every library type in search of file-local ones.
        SyntaxTree tree = Compiler.Parse(text, NamespaceOf(program));
        CompilationUnitSyntax root = tree.GetCompilationUnitRoot();
        bool enclosed = !root.ContainsDiagnostics
            && root.Members is [NamespaceDeclarationSyntax wrapper]
            && wrapper.CloseBraceToken.Span.End == text.Length
            && !wrapper.Members.Any(member => compiler.LibraryRoots.Contains(RootName(member)))
            && !HasFileLocalType(wrapper)
            && !NamesANeighbour(program.Source, wrapper);
        return enclosed ? tree : null;
    }

    private static string RootName(MemberDeclarationSyntax member) => member switch
    {
        BaseNamespaceDeclarationSyntax space => space.Name.GetFirstToken().ValueText,
        BaseTypeDeclarationSyntax type => type.Identifier.ValueText,
        DelegateDeclarationSyntax type => type.Identifier.ValueText,
        _ => "",
    };

    // Its name at run time is made from the file's path.
    private static bool HasFileLocalType(BaseNamespaceDeclarationSyntax space) => space.Members.Any(member =>
        member is BaseNamespaceDeclarationSyntax inner ? HasFileLocalType(inner) : member.Modifiers.Any(SyntaxKind.FileKeyword));

    private static bool NamesANeighbour(string source, NamespaceDeclarationSyntax wrapper)
    {
        // Escapes and invisible characters can spell the prefix too, but walking the tokens is slow.
        bool plain = System.Text.Ascii.IsValid(source) && !source.Contains(@"\u", StringComparison.OrdinalIgnoreCase);
        return plain
            ? source.Contains(NamespacePrefix)
            : wrapper.DescendantTokens().Count(token => token.ValueText.Contains(NamespacePrefix)) > 1;
    }

    /// <summary>
    /// The root namespaces whose code uses a library member outside <see cref="InertLibrary"/>.
    /// The empty name stands for code that all programs share.
    /// </summary>
    private static HashSet<string> Exposed(byte[] image)
    {
        using var file = new PEReader(new MemoryStream(image));
        MetadataReader metadata = file.GetMetadataReader();
        byte[][] tokens = [.. InertLibrary.OtherMembers(metadata).Select(member => BitConverter.GetBytes(MetadataTokens.GetToken(member)))];
        var exposed = new HashSet<string>();
        foreach (TypeDefinition type in metadata.TypeDefinitions.Select(metadata.GetTypeDefinition))
        {
            bool isModule = metadata.StringComparer.Equals(type.Name, "<Module>");
            foreach (MethodDefinition method in type.GetMethods().Select(metadata.GetMethodDefinition))
            {
                bool native = method.Attributes.HasFlag(MethodAttributes.PinvokeImpl);
                if (isModule || native || (tokens.Length > 0 && Mentions(file, method, tokens)))
                {
                    exposed.Add(RootNamespace(metadata, type));
                }
            }
        }
        return exposed;
    }

    // Searches bytes without decoding them. A chance match only costs a compilation.
    private static bool Mentions(PEReader file, MethodDefinition method, byte[][] tokens)
    {
        byte[]? body = method.RelativeVirtualAddress == 0 ? null : file.GetMethodBody(method.RelativeVirtualAddress).GetILBytes();
        return tokens.Any(token => body.AsSpan().IndexOf(token) >= 0);
    }

    private static string RootNamespace(MetadataReader metadata, TypeDefinition type) => type.IsNested
        ? RootNamespace(metadata, metadata.GetTypeDefinition(type.GetDeclaringType()))
        : metadata.GetString(type.Namespace).Split('.')[0];
}
