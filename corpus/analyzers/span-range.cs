using System;

namespace Snippets;

public static class SpanRangeCases
{
    public static int Rest(int[] cells)
    {
        ReadOnlySpan<int> seen = cells[1..];
        Span<int> changed = cells[2..];
        return seen.Length + changed.Length;
    }
}
