using System.Collections.Generic;
using SharpProof.Attributes;

namespace Shop
{
    public class Node { public int V; public Node Next; public Pair Pair; public int Auto { get; set; } }

    public struct Pair { public int F; public void Set(int x) => F = x; }

    public enum Tone : byte { Low, High }

    public class Pile<T> : System.Collections.IEnumerable
    {
        private readonly List<T> items;
        public Pile(int room) => items = new List<T>(room);
        public Pile(IEnumerable<T> first) => items = new List<T>(first);
        public int Count => items.Count;
        public void Add(T item) => items.Add(item);
        public void Drop() => items.RemoveAt(0);
        public System.Collections.IEnumerator GetEnumerator() => items.GetEnumerator();
    }

    public static class Far
    {
        public static int Limit = 3;
        public static int Root(int x) { Contract.Requires(x >= 0); return x; }
    }
}

namespace Elsewhere
{
    public class Hidden : Shop.Node { }
}
