namespace Sharpgate.Host;

/// <summary>
/// Gives each call of one program fresh static state: by writing the initial values back where that
/// is exact, and otherwise by loading the program again.
/// </summary>
internal sealed class Sandbox(Build build, string? space) : IDisposable
{
    private Build? copy;
    private LoadedProgram? program;

    /// <param name="warm">Keep the code that the previous call ran, whatever state cannot be put back.</param>
    public Invocation Prepare(Call call, bool warm = false)
    {
        try
        {
            if (program is null)
            {
                program = new LoadedProgram(build.Types(space), space);
            }
            else if (program.Statics.CanReset || warm)
            {
                program.Statics.Reset();
            }
            else
            {
                copy?.Dispose();
                copy = build.Copy();
                program = new LoadedProgram(copy.Types(space), space);
            }
            return new Invocation(program, call);
        }
        catch (Exception refusal) when (refusal is not BadCall)
        {
            // Reflection has many ways to refuse, and an argument's expression may throw anything.
            throw new BadCall($"the call cannot be set up: {refusal.GetType()}: {refusal.Message}");
        }
    }

    public void Dispose() => copy?.Dispose();
}

/// <summary>One program's types in one load. Caches of types live here, so that they unload with it.</summary>
internal sealed class LoadedProgram
{
    public LoadedProgram(IEnumerable<Type> types, string? space)
    {
        Type[] declared = [.. types.Where(type => !IsGenerated(type))];
        Names = new TypeNames(declared, space);
        Layouts = new Layouts(Names);
        Statics = new Statics(declared, Names, Layouts);
    }

    public TypeNames Names { get; }

    public Layouts Layouts { get; }

    public Statics Statics { get; }

    // The statics of these hold cached delegates and constant data, which are not program state.
    private static bool IsGenerated(Type type) =>
        type.Name.StartsWith("<>") || type.Name == "<PrivateImplementationDetails>"
        || (type.DeclaringType is { } outer && IsGenerated(outer));
}
