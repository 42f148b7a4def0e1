using System;

namespace Snippets;

public static class SpanCases
{
    public static void Wipe(Span<int> cells)
    {
        cells.Fill(0);
    }

    public static bool Missing(Span<int> cells) => cells == null;

    public static void Copy(int[] from, int[] to)
    {
        Buffer.BlockCopy(from, 0, to, 0, from.Length);
    }
}
