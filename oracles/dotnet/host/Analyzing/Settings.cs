using System.Collections.Immutable;
using System.Threading;
using Microsoft.CodeAnalysis.Text;
using SharpProof.Attributes;

namespace Sharpgate.Host;

/// <summary>What a list of <c>csc</c> arguments asks for, as a compilation that has no source yet.</summary>
internal sealed class Settings
{
    private static readonly string[] Defaults = ["-target:library", "-unsafe+", Compiler.FileName];
    private static readonly Dictionary<string, PortableExecutableReference> Opened = [];

    public Settings(JsonElement request, string referenceFolder, AnalyzerSet analyzers, AnalyzerLoader loader)
    {
        Folder = Path.GetFullPath(request.Text("folder") is { Length: > 0 } folder ? folder : ".");
        // The parser shows whether it met -nostdlib only by adding a mscorlib.dll from this folder.
        string marker = Path.Combine(referenceFolder, "standard");
        Arguments = CSharpCommandLineParser.Default.Parse([.. Defaults, .. request.Texts("arguments")], Folder, marker);
        if (Compiler.Errors(Arguments.Errors).FirstOrDefault() is { } error)
        {
            throw new Rejection($"bad compiler arguments: {error.Id}: {Compiler.Message(error)}");
        }
        var named = Arguments.MetadataReferences.ToLookup(reference => reference.Reference.StartsWith(marker, StringComparison.Ordinal));
        UsesSdkLibraries = named[true].Any();
        OwnReferences = [.. named[false].Select(reference => Reference(Resolve(reference.Reference, referenceFolder), reference.Properties))];
        Configuration = new Configuration(Arguments.AnalyzerConfigPaths, UsesSdkLibraries ? BuildProperties() : [], analyzers.Rules);
        AdditionalFiles = [.. Arguments.AdditionalFiles.Select(file => new Additional(file.Path))];
        GeneratorPaths = [.. Arguments.AnalyzerReferences.Select(reference => Path.GetFullPath(reference.FilePath, Folder))];
        Array.ForEach(GeneratorPaths, loader.AddDependencyLocation);
        Generators = [.. GeneratorPaths.SelectMany(path => loader.Read(path, reference => reference.GetGenerators(LanguageNames.CSharp)))];
        var references = OwnReferences.Concat(UsesSdkLibraries ? SdkLibraries(referenceFolder) : []);
        Empty = CSharpCompilation.Create(Arguments.CompilationName ?? "program", [], references, CompilationOptions());
        // Binds the references, which a derived compilation shares only once they are bound.
        _ = Empty.GlobalNamespace;
    }

    public string Folder { get; }

    public CSharpCommandLineArguments Arguments { get; }

    public bool UsesSdkLibraries { get; }

    public PortableExecutableReference[] OwnReferences { get; }

    public Configuration Configuration { get; }

    public ImmutableArray<AdditionalText> AdditionalFiles { get; }

    public string[] GeneratorPaths { get; }

    public ImmutableArray<ISourceGenerator> Generators { get; }

    public CSharpCompilation Empty { get; }

    private CSharpCompilationOptions CompilationOptions()
    {
        CSharpCompilationOptions options = Arguments.CompilationOptions;
        return options.WithConcurrentBuild(false)
            .WithGeneralDiagnosticOption(ReportDiagnostic.Default)
            .WithSpecificDiagnosticOptions(options.SpecificDiagnosticOptions.Where(it => it.Value != ReportDiagnostic.Error))
            .WithSyntaxTreeOptionsProvider(Configuration.Severities)
            .WithAssemblyIdentityComparer(DesktopAssemblyIdentityComparer.Default)
            .WithStrongNameProvider(new DesktopStrongNameProvider(Arguments.KeyFileSearchPaths));
    }

    /// <summary>Without these, the platform rules are silent.</summary>
    private static string[] BuildProperties() =>
    [
        $"build_property.TargetFramework = net{Environment.Version.Major}.0",
        "build_property.TargetFrameworkIdentifier = .NETCoreApp",
        $"build_property.TargetFrameworkVersion = v{Environment.Version.Major}.0",
        "build_property._SupportedPlatformList = Linux,macOS,Windows",
    ];

    /// <summary>Those that the user has not given another file of the same name for.</summary>
    private IEnumerable<PortableExecutableReference> SdkLibraries(string referenceFolder) =>
        Directory.GetFiles(referenceFolder, "*.dll").Order(StringComparer.Ordinal).Append(typeof(Contract).Assembly.Location)
            .ExceptBy(OwnReferences.Select(own => Path.GetFileName(own.FilePath)), Path.GetFileName)
            .Select(path => Reference(path, default));

    private string Resolve(string reference, string referenceFolder) =>
        Arguments.ReferencePaths.Prepend(Folder).Append(referenceFolder)
            .Select(folder => Path.GetFullPath(Path.Combine(Folder, folder, reference))).FirstOrDefault(File.Exists)
            ?? throw new Rejection($"the reference {reference} does not exist");

    // Roslyn keeps an assembly's symbols for as long as its metadata is the same object.
    private static PortableExecutableReference Reference(string path, MetadataReferenceProperties properties)
    {
        try
        {
            if (!Opened.TryGetValue(path, out PortableExecutableReference? reference))
            {
                reference = MetadataReference.CreateFromFile(path);
                ((AssemblyMetadata)reference.GetMetadata()).GetModules();
                Opened[path] = reference;
            }
            return reference.WithProperties(properties);
        }
        catch (Exception cause) when (cause is IOException or BadImageFormatException or ArgumentException)
        {
            throw new Rejection($"the reference {path} is not a .NET assembly: {cause.Message}");
        }
    }

    private sealed class Additional(string path) : AdditionalText
    {
        private readonly SourceText text = Configuration.Read(path);

        public override string Path => path;

        public override SourceText GetText(CancellationToken cancellation = default) => text;
    }
}
