using System.Text.Json;

namespace Snippets;

public static class JsonCases
{
    public static string Pretty(int[] items) => JsonSerializer.Serialize(items, new JsonSerializerOptions { WriteIndented = true });

    public static JsonElement Root(string text) => JsonDocument.Parse(text).RootElement;
}
