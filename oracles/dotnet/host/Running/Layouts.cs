using System.Runtime.CompilerServices;

namespace Sharpgate.Host;

/// <summary>Which types we look inside, and their instance fields.</summary>
internal sealed class Layouts(TypeNames names)
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Dictionary<Type, SortedList<string, FieldInfo>?> cache = [];

    /// <summary>Values with no state that could change.</summary>
    public static bool IsLeaf(object value) =>
        value is string or Enum or MemberInfo or Pointer || value.GetType().IsPrimitive;

    /// <summary>The fields by name, or null for a type that we do not look inside.</summary>
    public SortedList<string, FieldInfo>? Fields(Type type)
    {
        if (!cache.TryGetValue(type, out var fields))
        {
            cache[type] = fields = IsOpen(type) ? Collect(type) : null;
        }
        return fields;
    }

    private SortedList<string, FieldInfo> Collect(Type type)
    {
        var fields = new SortedList<string, FieldInfo>(StringComparer.Ordinal);
        // The library's part of an exception holds addresses, which differ from run to run.
        for (Type? owner = type; owner is not null && !IsLibraryException(owner); owner = owner.BaseType)
        {
            foreach (FieldInfo field in owner.GetFields(Declared))
            {
                fields.Add(fields.ContainsKey(field.Name) ? $"{names.Of(owner)}.{field.Name}" : field.Name, field);
            }
        }
        return fields;
    }

    private static bool IsOpen(Type type)
    {
        if (type.IsValueType)
        {
            // Reflection sees only the first element of these.
            return !type.IsDefined(typeof(InlineArrayAttribute), false) && !type.IsDefined(typeof(UnsafeValueTypeAttribute), false);
        }
        if (type.Assembly.IsCollectible)
        {
            return type.BaseType is null || IsOpen(type.BaseType);
        }
        // Other library objects may belong to the process, as the console does, and must not be written back.
        return type == typeof(object) || type == typeof(System.Text.StringBuilder)
            || type.Namespace == "System.Collections.Generic" || IsLibraryException(type);
    }

    private static bool IsLibraryException(Type type) => !type.Assembly.IsCollectible && type.IsAssignableTo(typeof(Exception));
}
