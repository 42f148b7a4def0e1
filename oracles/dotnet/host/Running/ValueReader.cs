using System.Runtime.CompilerServices;

namespace Sharpgate.Host;

/// <summary>Builds the values of one call from their JSON, without running a constructor.</summary>
internal sealed class ValueReader(LoadedProgram program)
{
    private readonly Dictionary<uint, object> shared = [];

    public object? Read(JsonElement json, Type slot) => Check(Read(json), slot);

    public object? Check(object? value, Type slot) => Fits(value, slot)
        ? value
        : throw new BadCall($"{(value is null ? "null" : program.Names.Of(value.GetType()))} is given where {program.Names.Of(slot)} is needed");

    // Stricter than reflection, which would widen integers and turn null into zero.
    public static bool Fits(object? value, Type slot) =>
        value is null ? !slot.IsValueType || Nullable.GetUnderlyingType(slot) is not null : slot.IsInstanceOfType(value);

    public object? Read(JsonElement json)
    {
        if (json.ValueKind is JsonValueKind.String or JsonValueKind.Null)
        {
            return null;
        }
        JsonProperty variant = json.Variant();
        JsonElement content = variant.Value;
        return variant.Name switch
        {
            "bool" => content.GetBoolean(),
            "integer" => Integer(TypeNames.OfKeyword(content[0].GetString()!), content[1]),
            "float" => BitConverter.UInt32BitsToSingle(content.GetUInt32()),
            "double" => BitConverter.UInt64BitsToDouble(content.GetUInt64()),
            "string" => new string([.. content.EnumerateArray().Select(unit => (char)unit.GetUInt16())]),
            "enum" => Enumerator(program.Names.Resolve(content.Text("type_name")), content.GetProperty("value")),
            "array" => ReadArray(content),
            "object" or "struct" => ReadFields(content),
            "shared" => shared.GetValueOrDefault(content.GetUInt32()) ?? throw new BadCall($"no earlier value has the id {content}"),
            _ => throw new BadCall($"a value of the kind '{variant.Name}' cannot be built"),
        };
    }

    private static object Enumerator(Type type, JsonElement value) => Enum.ToObject(type, Integer(Enum.GetUnderlyingType(type), value));

    private static object Integer(Type type, JsonElement value) =>
        value.TryGetInt64(out long signed) ? Convert.ChangeType(signed, type) : Convert.ChangeType(value.GetUInt64(), type);

    private Array ReadArray(JsonElement content)
    {
        Type element = program.Names.Resolve(content.Text("element_type"));
        var array = Array.CreateInstance(element, content.GetProperty("elements").GetArrayLength());
        Register(content, array);
        int index = 0;
        foreach (JsonElement item in content.Items("elements"))
        {
            array.SetValue(Read(item, element), index++);
        }
        return array;
    }

    private object ReadFields(JsonElement content)
    {
        string name = content.Text("type_name");
        Type type = program.Names.Resolve(name);
        var layout = program.Layouts.Fields(type) ?? throw new BadCall($"a value of the type {name} cannot be built");
        object instance = RuntimeHelpers.GetUninitializedObject(type);
        Register(content, instance);
        foreach (JsonProperty given in content.GetProperty("fields").EnumerateObject())
        {
            FieldInfo field = layout.GetValueOrDefault(given.Name) ?? throw new BadCall($"{name} has no field {given.Name}");
            field.SetValue(instance, Read(given.Value, field.FieldType));
        }
        return instance;
    }

    private void Register(JsonElement content, object value)
    {
        if (content.TryGetProperty("id", out JsonElement id) && !shared.TryAdd(id.GetUInt32(), value))
        {
            throw new BadCall($"two values have the id {id}");
        }
    }
}
