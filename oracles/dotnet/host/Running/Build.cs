using System.Runtime.Loader;

namespace Sharpgate.Host;

/// <summary>
/// An assembly in a collectible context, loaded when first needed. The runtime does not tier
/// collectible code, so a release build is optimised from its first call.
/// </summary>
internal sealed class Build(byte[] image) : IDisposable
{
    private readonly List<Sandbox> programs = [];
    private AssemblyLoadContext? context;
    private Type[]? types;
    private ILookup<string, Type>? typesByRoot;

    public static Build? Of(byte[]? image) => image is null ? null : new Build(image);

    /// <param name="space">The program's namespace in a batch, or null if it was compiled alone.</param>
    public Sandbox Program(string? space)
    {
        programs.Add(new Sandbox(this, space));
        return programs[^1];
    }

    /// <summary>The same code with statics of its own.</summary>
    public Build Copy() => new(image);

    public IEnumerable<Type> Types(string? space)
    {
        if (types is null)
        {
            context = new AssemblyLoadContext(null, isCollectible: true);
            try
            {
                types = context.LoadFromStream(new MemoryStream(image)).GetTypes();
            }
            catch (ReflectionTypeLoadException partly)
            {
                // Roslyn accepts some types that the runtime refuses. Only their users should fail.
                types = [.. partly.Types.OfType<Type>()];
            }
        }
        return space is null ? types : (typesByRoot ??= types.ToLookup(type => type.Namespace?.Split('.')[0] ?? ""))[space];
    }

    public void Dispose()
    {
        programs.ForEach(program => program.Dispose());
        context?.Unload();
    }
}
