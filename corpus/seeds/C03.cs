// Holds: Greet never passes null to a [NotNull] parameter, since a string literal is not null.
using SharpProof.Attributes;

public static class Greetings
{
    public static int Width([NotNull] string text, int margin) => text.Length + 2 * margin;

    public static int Greet(string name, bool wide)
    {
        string shown = name == null ? "stranger" : name;
        int margin = wide ? 4 : 1;
        return Width(shown, margin);
    }
}
