namespace Sharpgate.Host;

/// <summary>Turns Roslyn's UTF-16 offsets into the UTF-8 offsets that Sharpgate uses.</summary>
internal sealed class ByteSpans(IEnumerable<SyntaxTree> trees)
{
    private readonly Dictionary<SyntaxTree, (int File, Lazy<int[]> Offsets)> files =
        trees.Index().ToDictionary(tree => tree.Item, tree => (tree.Index, new Lazy<int[]>(() => Offsets(tree.Item.ToString()))));

    public int FileOf(Location location) => files[location.SourceTree!].File;

    public void Write(Utf8JsonWriter json, Location location)
    {
        int[] offsets = files[location.SourceTree!].Offsets.Value;
        json.WriteStartArray();
        json.WriteNumberValue(offsets[location.SourceSpan.Start]);
        json.WriteNumberValue(offsets[location.SourceSpan.End]);
        json.WriteEndArray();
    }

    /// <summary>Writes an object that has a span and the given fields.</summary>
    public void WriteObject(Utf8JsonWriter json, Location location, Action fields)
    {
        json.WriteStartObject();
        json.WritePropertyName("span");
        Write(json, location);
        fields();
        json.WriteEndObject();
    }

    private static int[] Offsets(string text)
    {
        var offsets = new int[text.Length + 1];
        for (int index = 0; index < text.Length; index++)
        {
            char unit = text[index];
            offsets[index + 1] = offsets[index] + (unit < 0x80 ? 1 : unit < 0x800 || char.IsSurrogate(unit) ? 2 : 3);
        }
        return offsets;
    }
}
