using System;
using System.Collections.Generic;
using SharpProof.Attributes;

namespace Shop;

internal static class Contracts
{
    //: confirmed postcondition; x = -2147483648
    //: contradicted postcondition; x = -5
    //: contradicted postcondition; x = 7
    //: not-run postcondition
    //: not-run postcondition; x = 1 +
    //: not-run postcondition; x = 1; local = 2
    private static int /*m*/Abs(int x) { Contract.Requires(x != 7); Contract.Ensures(x != 0); /*c*/Contract.Ensures(Contract.Result<int>() >= 0 && x != 7); return x < 0 ? unchecked(-x) : x; }

    //: confirmed postcondition; x = -9223372036854775808
    private static void /*m*/Abs(long x) { /*c*/Contract.Ensures(x != long.MinValue); }

    //: contradicted postcondition; x = 0
    //: not-run postcondition; x = 1
    static void /*m*/Leaves(int x) { Contract.Assume(x != 1); /*c*/Contract.Ensures(false); x /= x; }

    //: confirmed precondition; x = 0
    //: contradicted precondition; x = 1
    //: not-run precondition; x = -1
    static int /*m*/Calls(int x) => Far.Root(x) + (x < 0 ? 0 : /*c*/Far.Root(x - 1));

    //: confirmed postcondition; x = 1; y = x
    //: contradicted postcondition; x = 1; y = 1
    static void /*m*/Alias(ref int x, ref int y, out int z) { /*c*/Contract.Ensures(x == 5); x = 5; z = y = 6; }

    //: confirmed postcondition; Far.Limit = 0
    //: contradicted postcondition
    static int /*m*/Preset() { /*c*/Contract.Ensures(Contract.Result<int>() == 3); return Far.Limit; }
}

internal static class Values
{
    //: confirmed does-not-throw; a = new Node { Next = new Node { Next = a } }; b = a.Next
    //: confirmed does-not-throw; a = new Hidden { Next = a }; b = a
    //: contradicted does-not-throw; a = new Node { Next = new Node() }; b = new Node { Next = a }
    static int /*m*/Cycle(Node a, Node b) => a.Next == b && b.Next == a ? throw new Exception() : 0;

    //: confirmed does-not-throw; a = new int[2, 1]; b = new long[20] /* [19] = -1 */; c = new Node[] { new Node { Auto = 2 }, c[0] }
    //: contradicted does-not-throw; a = new int[,] { { 1, 2 } }; b = new long[20]; c = new Node[2]
    static int /*m*/Arrays(int[,] a, long[] b, Node[] c) => a.GetLength(0) == 2 && b[19] == -1 && c[1].Auto == 2 ? throw new Exception() : 0;

    //: confirmed does-not-throw; t = (Tone)(1); c = '\u0001'; s = new string('a', 17); p = new Pair { F = 1 }; o = new object()
    //: contradicted does-not-throw; t = (Tone)(1); c = 'a'; s = "a"; p = default; o = null
    static int /*m*/Scalars(Tone t, char c, string s, Pair p, object o) => 1 / ((int)t + c + s.Length + p.F - 20);

    //: confirmed does-not-throw; p = new Pile<int>(2) { 1, 0 }; s = new Stack<int>(2) { 1, 0 }; d = new Dictionary<int, string> { { 1, "a" } }
    //: contradicted does-not-throw; p = new Pile<int>(2); s = new Stack<int>(2) { 1, 0 }; d = new Dictionary<int, string> { [1] = "a" }
    //: not-run does-not-throw; p = new Pile<int>(-1); s = null; d = null
    static int /*m*/Built(Pile<int> p, Stack<int> s, Dictionary<int, string> d) => 1 / (p.Count + s.Peek() + d[1].Length - 3);

#if SHIPPED
    //: confirmed does-not-throw; x = 2147483647
    static int /*m*/Overflows(int x) => x + 1;
#endif

    //: not-run does-not-throw; x = 1
    static void /*m*/Exits(int x) => Environment.Exit(x);

    //: confirmed allowed-exceptions; x = -1
    //: contradicted allowed-exceptions; x = 0
    [/*c*/AllowedExceptions(typeof(ArithmeticException))] static int /*m*/Some(int x) => (new int[2])[1 / x];

    //: confirmed allowed-exceptions; x = 0
    [AllowedExceptions(typeof(ArithmeticException))] static int /*m*/Implied(int x) => 1 / x;

    //: confirmed zero-allocations; x = 1
    //: confirmed zero-allocations; x = 2
    //: contradicted zero-allocations; x = 3
    //: not-run zero-allocations; x = 0
    static object /*m*/Allocates(int x) => x == 1 ? x : x == 2 ? throw new Exception() : 1 / x > 0 ? "" : null;

    //: confirmed allowed-capabilities; gate = new object()
    //: confirmed pure; gate = new object()
    //: contradicted allowed-capabilities; gate = null
    static void /*m*/Locks(object gate) { lock (gate) { } }

    //: not-run effect-contract
    static void /*m*/Flags() { }
}

internal static class Writes
{
    static readonly int[] Table = { 1 };
    static int Count { get; set; }

    //: confirmed pure; n = new Node(); how = 0
    //: confirmed pure; n = new Node(); how = 1
    //: confirmed pure; n = new Node(); how = 2
    //: confirmed pure; n = new Node(); how = 3
    //: contradicted pure; n = null; how = 0
    //: contradicted pure; n = new Node(); how = 4
    //: not-run pure; n = new Node(); how = 5
    static void /*m*/Unchanged(Node n, int how)
    {
        if (how == 0) n.V = 0;
        if (how == 1) { n.V++; n.V--; }
        if (how == 2) n.Pair.F = 0;
        if (how == 3) n.Auto *= 2;
        if (how == 4) { var own = new Node { V = 1, Next = n }; own.V = 2; Pair copy = n.Pair; copy.Set(1); }
        if (how == 5) n.Pair.Set(0);
    }

    //: confirmed pure; all = new List<int> { 1, 1 }; at = 0
    //: confirmed pure; all = new int[1]; at = 5
    //: contradicted pure; all = new int[0]; at = 0
    static void /*m*/Swap(IList<int> all, int at) { all[0] = 0 * at; all[at] = 1 / at; }

    //: confirmed pure; p = new Pile<int>(1) { 1 }
    //: contradicted pure; p = new Pile<int>(1)
    static void /*m*/Private(Pile<int> p) { p.Drop(); throw new Exception(); }

    //: confirmed pure; x = 0
    static void /*m*/Through(ref int x) => x = 0;

    //: confirmed pure; d = new Dictionary<int, int>()
    static bool /*m*/Lookup(Dictionary<int, int> d, out int x) => d.TryGetValue(0, out x);

    //: contradicted pure; d = new Dictionary<int, int>(); n = null
    //: not-run pure; d = new Dictionary<int, int>(); n = new Node()
    static void /*m*/Locals(Dictionary<int, int> d, Node n) { var (x, y) = (1, 2); d.TryGetValue(x + y, out var z); if (n != null) n?.V = z; }

    //: not-run pure; all = new int[1]
    static void /*m*/Library(int[] all) => Array.Clear(all);

    //: confirmed pure; how = 0
    //: confirmed pure; how = 1
    //: confirmed pure; how = 2
    //: contradicted pure; how = 3
    static int /*m*/Statics(int how) => how switch { 0 => Far.Limit, 1 => Table[0], 2 => Count++, _ => nameof(Count).Length };
}

internal class Outer<T>
{
    private int size;

    //: confirmed does-not-throw; T = int; size = 0
    //: contradicted pure; T = int; size = 1
    private /*m*/Outer(int size) => this.size = 1 / size;

    //: confirmed pure; T = string; value = 0; this = new Outer<string>(2)
    //: confirmed pure; value = 0; this = new Outer<T>()
    //: contradicted pure; T = int; this = new Outer<int>(2)
    int /*m*/Size { get => size; set => size = value; }

    //: contradicted does-not-throw; T = int; at = 1; this = new Outer<int>(1)
    //: not-run does-not-throw; T = int; at = 1; this = new Outer<int>()
    int /*m*/this[int at] => 1 / at;

    private class Inner
    {
        public T Held;

        //: confirmed does-not-throw; T = string; U = long; u = 3; this = new Inner()
        //: contradicted does-not-throw; T = string; U = long; u = 3; this = new Inner { Held = "a" }
        public virtual int /*m*/Both<U>(U u) => u is long ? Held.GetHashCode() : 0;
    }
}
