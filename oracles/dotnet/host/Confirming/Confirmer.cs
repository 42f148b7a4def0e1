using System.Runtime.Loader;

namespace Sharpgate.Host;

/// <summary>Holds a user's sources, built as written and with probes, and runs counterexamples in them.</summary>
internal sealed class Confirmer
{
    private readonly CSharpCompilation written;
    private readonly string[] references;
    private readonly Emitted plain;
    private readonly Plan plan = new();
    private readonly (byte[]? Image, string? Problem) probed;
    private bool leavesFilesUnmarked;

    public Confirmer(JsonElement sources, Compiler compiler)
    {
        string[] defines = sources.Texts("defines");
        // The probes know contracts by the host's own copy of the attributes.
        references = [.. sources.Texts("references").Where(path => Path.GetFileName(path) != "SharpProof.Attributes.dll")];
        SyntaxTree[] trees = [.. sources.Items("files").Select(file => Compiler.Parse(file[1].GetString()!, file[0].GetString()!, defines))];
        CSharpCompilation Configured(CSharpCompilation compilation) => compilation
            .WithOptions(compilation.Options.WithOverflowChecks(sources.Flag("is_checked")))
            .AddReferences(references.Select(path => MetadataReference.CreateFromFile(path)));
        written = Configured(compiler.Debug(trees));
        plain = Compiler.Emit(written);
        probed = plain.Image is null ? default : WithProbes(Configured(compiler.Instrumented(trees)));
    }

    /// <summary>Each as the compiler prints it.</summary>
    public IEnumerable<string> Errors => plain.Errors.Select(error => CSharpDiagnosticFormatter.Instance.Format(error, System.Globalization.CultureInfo.InvariantCulture));

    public void Run(JsonElement counterexample, Channel channel, Watchdog watchdog)
    {
        (byte[]? image, string? problem) = probed;
        void Answer(string result, Action<Utf8JsonWriter> value) => channel.Add(json =>
        {
            json.WriteStartObject();
            json.WritePropertyName(result);
            value(json);
            json.WriteEndObject();
        });
        var contexts = new List<AssemblyLoadContext>();
        try
        {
            var callable = new Callable(written, counterexample);
            // Each build is loaded again, so that no run sees another's statics.
            Attempt Prepare(Assembly assembly) => new(callable, new Scope(callable, assembly), counterexample);
            Assembly asWritten = Load(plain.Image!, contexts);
            watchdog.Begin(0, Stage.Debug);
            Attempt first = Prepare(asWritten);
            first.Run(null);
            watchdog.Begin(0, Stage.Trace);
            Attempt? traced = image is null ? null : Prepare(Load(image, contexts));
            Recording? recording = traced is null ? null : new Recording(plan, traced.Method);
            traced?.Run(recording);
            recording?.Effects!.Unplaced |= leavesFilesUnmarked;
            if (traced is not null && (traced.Thrown?.GetType().FullName, traced.Changed) != (first.Thrown?.GetType().FullName, first.Changed))
            {
                problem = "the run ends differently with probes than without";
            }
            watchdog.Begin(0, Stage.Allocation);
            // The first run pays for whatever the runtime sets up lazily.
            string allocation = counterexample.Flag("measures_allocation") ? Prepare(asWritten).MeasureAllocation() : "undecided";
            Answer("Ok", json =>
            {
                json.WriteStartObject();
                first.Write(json);
                json.WriteString("allocation", allocation);
                json.WriteStartObject("probes");
                if (problem is null)
                {
                    json.WritePropertyName("Ok");
                    Recording.Write(json, recording);
                }
                else
                {
                    json.WriteString("Err", problem);
                }
                json.WriteEndObject();
                json.WriteEndObject();
            });
        }
        catch (Exception refusal)
        {
            // Reflection has many ways to refuse, and an input's constructor may throw anything.
            Exception cause = refusal.GetBaseException();
            Answer("Err", json => json.WriteStringValue(cause is BadCall ? cause.Message : $"building the inputs throws {cause.GetType()}: {cause.Message}"));
        }
        contexts.ForEach(context => context.Unload());
    }

    private (byte[]?, string?) WithProbes(CSharpCompilation compilation)
    {
        var contracts = new Contracts(compilation);
        if (contracts.HasGenericCompanion)
        {
            return (null, "contracts in generic ContractFor companions are not evaluated");
        }
        CSharpCompilation Rewritten(CSharpCompilation before, Func<SyntaxTree, CSharpSyntaxRewriter> rewriter) => before.RemoveAllSyntaxTrees()
            .AddSyntaxTrees(before.SyntaxTrees.Select(tree => tree.WithRootAndOptions(rewriter(tree).Visit(tree.GetRoot())!, tree.Options)));
        var instrumenter = new Instrumenter(contracts, plan);
        CSharpCompilation withContracts = Rewritten(compilation, _ => instrumenter);
        CSharpCompilation marked = Rewritten(withContracts, tree => new EffectMarker(withContracts.GetSemanticModel(tree)));
        Emitted emitted = Compiler.Emit(marked);
        if (emitted.Image is null)
        {
            // One file that cannot take the marks should not cost the others theirs.
            var faulty = emitted.Errors.Select(error => error.Location.SourceTree).ToHashSet();
            var trees = marked.SyntaxTrees.Zip(withContracts.SyntaxTrees, (with, without) => faulty.Contains(with) ? without : with);
            (emitted, leavesFilesUnmarked) = (Compiler.Emit(marked.RemoveAllSyntaxTrees().AddSyntaxTrees(trees)), true);
        }
        return (emitted.Image, emitted.Errors is [var error, ..]
            ? $"the probes do not compile in {error.Location.SourceTree?.FilePath}: {error.Id}: {Compiler.Message(error)}"
            : null);
    }

    private Assembly Load(byte[] image, List<AssemblyLoadContext> contexts)
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        contexts.Add(context);
        context.Resolving += (loader, name) => references.FirstOrDefault(path => Path.GetFileNameWithoutExtension(path) == name.Name) is { } path
            ? loader.LoadFromAssemblyPath(Implementation(path))
            : null;
        return context.LoadFromStream(new MemoryStream(image));
    }

    /// <summary>A project leaves its reference assembly in the folder <c>ref</c>, beside the real one.</summary>
    private static string Implementation(string path)
    {
        DirectoryInfo folder = Directory.GetParent(path)!;
        return folder.Name == "ref" ? Path.Combine(folder.Parent!.FullName, Path.GetFileName(path)) : path;
    }
}
