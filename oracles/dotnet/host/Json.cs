namespace Sharpgate.Host;

/// <summary>Reads and writes JSON in the shapes that serde gives Rust types.</summary>
internal static class Json
{
    /// <summary>The name and content of an enum variant that has content.</summary>
    public static JsonProperty Variant(this JsonElement element) => element.EnumerateObject().First();

    public static string Text(this JsonElement element, string name) => element.GetProperty(name).GetString()!;

    public static bool Flag(this JsonElement element, string name) => element.GetProperty(name).GetBoolean();

    public static JsonElement.ArrayEnumerator Items(this JsonElement element, string name) =>
        element.GetProperty(name).EnumerateArray();

    public static string[] Texts(this JsonElement element, string name) => [.. element.Items(name).Select(item => item.GetString()!)];

    public static void WriteArray<T>(this Utf8JsonWriter json, string name, IEnumerable<T> items, Action<T> write)
    {
        json.WriteStartArray(name);
        foreach (T item in items)
        {
            write(item);
        }
        json.WriteEndArray();
    }

    /// <summary>As numbers, because JSON text cannot carry a lone surrogate to Rust.</summary>
    public static void WriteUtf16(this Utf8JsonWriter json, string name, string text) =>
        json.WriteArray(name, text, unit => json.WriteNumberValue(unit));
}
