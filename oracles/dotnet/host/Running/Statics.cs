using System.Runtime.CompilerServices;

namespace Sharpgate.Host;

/// <summary>
/// A program's static fields. C# lets field initializers run at any time before the first use, so
/// they run at once. A static constructor must run exactly at first use, and even reading a field
/// would start it, so its type is left alone.
/// </summary>
internal sealed class Statics
{
    private const BindingFlags Declared = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Layouts layouts;
    private readonly bool allWatched = true;

    public Statics(Type[] types, TypeNames names, Layouts layouts)
    {
        this.layouts = layouts;
        foreach (Type type in types.Where(type => !type.IsEnum))
        {
            FieldInfo[] fields = [.. type.GetFields(Declared).Where(field => !field.IsLiteral)];
            bool lazy = !type.Attributes.HasFlag(TypeAttributes.BeforeFieldInit) && type.TypeInitializer is not null;
            if (lazy || (fields.Length > 0 && (type.IsGenericTypeDefinition || !Initialize(type))))
            {
                allWatched = false;
                continue;
            }
            foreach (FieldInfo field in fields)
            {
                Fields.Add($"{names.Of(type)}.{field.Name}", field);
            }
        }
        Initial = Take();
    }

    public SortedList<string, FieldInfo> Fields { get; } = new(StringComparer.Ordinal);

    public Snapshot Initial { get; }

    public bool CanReset => Initial.Complete;

    public Snapshot Take() => new(layouts, [], Fields.Values, allWatched);

    public void Reset() => Initial.Restore();

    public static FieldInfo Find(TypeNames names, string fullName)
    {
        int dot = fullName.LastIndexOf('.');
        return (dot < 0 ? null : names.Resolve(fullName[..dot]).GetField(fullName[(dot + 1)..], Declared))
            ?? throw new BadCall($"there is no static field {fullName}");
    }

    private static bool Initialize(Type type)
    {
        try
        {
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            return true;
        }
        catch (TypeInitializationException)
        {
            // The runtime raises it again in the call that uses the type.
            return false;
        }
    }
}
