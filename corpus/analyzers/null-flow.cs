using System;

namespace Snippets;

public static class NullFlowCases
{
    public static int Checked(string text)
    {
        if (text is null)
        {
            return 0;
        }
        return text.Length;
    }

    public static int Dead(string text)
    {
        string none = null;
        return none == null ? 0 : text.Length;
    }
}
