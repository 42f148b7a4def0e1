namespace Sharpgate.Host;

/// <summary>Writes the values of one execution, numbering arrays and objects as it first meets them.</summary>
internal sealed class ValueWriter(Utf8JsonWriter json, LoadedProgram program)
{
    private const int MaximumDepth = 32;

    private readonly Dictionary<object, int> ids = new(ReferenceEqualityComparer.Instance);
    private int depth;

    /// <summary>How many more elements, fields and characters fit in this execution's answer.</summary>
    private int room = 1 << 18;

    public void Write(object? value)
    {
        if (value is null)
        {
            json.WriteStringValue("null");
            return;
        }
        json.WriteStartObject();
        depth++;
        WriteVariant(value, value.GetType());
        depth--;
        json.WriteEndObject();
    }

    public void WriteFields(string name, object? owner, SortedList<string, FieldInfo> fields)
    {
        json.WriteStartObject(name);
        for (int index = 0; index < fields.Count; index++)
        {
            json.WritePropertyName(fields.GetKeyAtIndex(index));
            Write(fields.GetValueAtIndex(index).GetValue(owner));
        }
        json.WriteEndObject();
    }

    private void WriteVariant(object value, Type type)
    {
        switch (value)
        {
            case bool flag:
                json.WriteBoolean("bool", flag);
                break;
            case sbyte or byte or short or ushort or char or int or uint or long or ulong:
                json.WriteStartArray("integer");
                json.WriteStringValue(program.Names.Of(type));
                WriteInteger(value);
                json.WriteEndArray();
                break;
            case float real:
                json.WriteNumber("float", BitConverter.SingleToUInt32Bits(real));
                break;
            case double real:
                json.WriteNumber("double", BitConverter.DoubleToUInt64Bits(real));
                break;
            case Enum:
                json.WriteStartObject("enum");
                json.WriteString("type_name", program.Names.Of(type));
                json.WritePropertyName("value");
                WriteInteger(value);
                json.WriteEndObject();
                break;
            case string text when Reserve(text.Length):
                json.WriteUtf16("string", text);
                break;
            case not null when ids.TryGetValue(value, out int id):
                json.WriteNumber("shared", id);
                break;
            case Array array when type.IsSZArray && Reserve(array.Length):
                json.WriteStartObject("array");
                WriteId(array);
                json.WriteString("element_type", program.Names.Of(type.GetElementType()!));
                json.WriteArray("elements", array.Cast<object?>(), Write);
                json.WriteEndObject();
                break;
            case not (null or Array) when !Layouts.IsLeaf(value) && program.Layouts.Fields(type) is { } fields && Reserve(fields.Count):
                json.WriteStartObject(type.IsValueType ? "struct" : "object");
                if (!type.IsValueType)
                {
                    WriteId(value);
                }
                json.WriteString("type_name", program.Names.Of(type));
                WriteFields("fields", value, fields);
                json.WriteEndObject();
                break;
            default:
                json.WriteString("opaque", program.Names.Of(type));
                break;
        }
    }

    private bool Reserve(int size)
    {
        bool fits = depth <= MaximumDepth && size <= room;
        room -= fits ? size : 0;
        return fits;
    }

    private void WriteId(object value)
    {
        json.WriteNumber("id", ids.Count);
        ids.Add(value, ids.Count);
    }

    private void WriteInteger(object value)
    {
        if (Convert.GetTypeCode(value) == TypeCode.UInt64)
        {
            json.WriteNumberValue(Convert.ToUInt64(value));
        }
        else
        {
            json.WriteNumberValue(Convert.ToInt64(value));
        }
    }
}
