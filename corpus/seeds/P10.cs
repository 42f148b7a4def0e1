// Fails: Title should never be null, but it is for custom = null, saved = null, restored = true.
using SharpProof.Attributes;

public static class Windows
{
    [return: NotNull]
    public static string Title(string custom, string saved, bool restored)
    {
        bool named = custom != null;
        string fallback = restored ? saved : "Untitled";
        if (named)
        {
            return custom;
        }
        return fallback;
    }
}
