using System.Collections.Concurrent;
using System.Collections.Immutable;

namespace Snippets;

public static class CollectionsCases
{
    public static bool Idle(ConcurrentQueue<int> work) => work.Count == 0;

    public static ImmutableList<int> Copy(ImmutableList<int> items) => items.ToImmutableList();

    public static int[] Nothing() => new int[0];

    public static int[,] Grid(int side) => new int[side, side];
}
