using System.Runtime.Loader;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Sharpgate.Host;

/// <summary>The user's analyzer or settings cannot be used. The message says why.</summary>
internal sealed class Rejection(string message) : Exception(message);

/// <summary>Loads analyzers and generators as the compiler does: a context for each folder, with Roslyn shared.</summary>
internal sealed class AnalyzerLoader : IAnalyzerAssemblyLoader
{
    private readonly Dictionary<string, Folder> folders = [];
    private readonly List<string> dependencies = [];

    public void AddDependencyLocation(string fullPath) => dependencies.Add(fullPath);

    public Assembly LoadFromPath(string fullPath)
    {
        string folder = Path.GetDirectoryName(fullPath)!;
        if (!folders.TryGetValue(folder, out Folder? context))
        {
            folders[folder] = context = new Folder(folder, dependencies);
        }
        return context.LoadFromAssemblyPath(fullPath);
    }

    /// <summary>Roslyn reports a failure only by an event, and then goes on with what is left.</summary>
    public T[] Read<T>(string path, Func<AnalyzerFileReference, IEnumerable<T>> read)
    {
        RequireAssembly(path);
        var reference = new AnalyzerFileReference(path, this);
        string? failure = null;
        reference.AnalyzerLoadFailed += (_, cause) => failure ??= Explain(cause);
        T[] found = [.. read(reference)];
        return failure is null ? found : throw new Rejection($"{path} failed to load: {failure}");
    }

    private static void RequireAssembly(string path)
    {
        try
        {
            AssemblyName.GetAssemblyName(path);
        }
        catch (BadImageFormatException)
        {
            throw new Rejection($"{path} is not an analyzer: it is not a .NET assembly");
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            throw new Rejection($"the analyzer {path} cannot be read: {(File.Exists(path) ? cause.Message : "there is no such file")}");
        }
    }

    private static string? Explain(AnalyzerLoadFailureEventArgs cause) => cause.ErrorCode switch
    {
        AnalyzerLoadFailureEventArgs.FailureErrorCode.NoAnalyzers => null,
        AnalyzerLoadFailureEventArgs.FailureErrorCode.ReferencesNewerCompiler =>
            $"it needs Roslyn {cause.ReferencedCompilerVersion}, and the SDK has {typeof(Compilation).Assembly.GetName().Version}",
        _ => $"{cause.TypeName ?? cause.ErrorCode.ToString()}: {cause.Exception?.GetBaseException().Message ?? cause.Message}",
    };

    private sealed class Folder(string folder, List<string> dependencies) : AssemblyLoadContext
    {
        protected override Assembly? Load(AssemblyName name)
        {
            try
            {
                // A build folder often holds its own copy of Roslyn, whose types would not be ours.
                return Default.LoadFromAssemblyName(name);
            }
            catch (IOException)
            {
                string file = name.Name + ".dll";
                string? path = dependencies.Where(other => Path.GetFileName(other) == file)
                    .Prepend(Path.Combine(folder, file)).FirstOrDefault(File.Exists);
                return path is null ? null : LoadFromAssemblyPath(path);
            }
        }
    }
}
