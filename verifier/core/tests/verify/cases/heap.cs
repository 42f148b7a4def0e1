using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public class Node { public int Value; public Node Next; }
public class Seeded { public int Value = 4; public Seeded() { Value *= 2; } public Seeded(int x) : this() { Value += x; } }
public class Box<T> { public T Item; public int Count; public static int Made; public void Put(T item) { Item = item; Count++; } }

public static class Heap
{
    public static int Total;

    public static int ReadsBack([NotNull] Node a) { Ensures(Result<int>() == 1); a.Value = 1; return a.Value; } //> Proven
    public static int Aliases([NotNull] Node a, [NotNull] Node b) { Ensures(Result<int>() == 1); a.Value = 1; b.Value = 2; return a.Value; } //> Refuted
    public static int Distinct([NotNull] Node a, [NotNull] Node b) { Requires(a != b); Ensures(Result<int>() == 1); a.Value = 1; b.Value = 2; return a.Value; } //> Proven
    public static bool SameAtEntry([NotNull] Node a, Node b) { Requires(a == b); Ensures(Result<bool>()); return a.Value == b.Value; } //> Proven
    public static int OnOnePath([NotNull] Node a, bool b) { Ensures(Result<int>() == (b ? 1 : Old(a.Value))); if (b) a.Value = 1; return a.Value; } //> Proven
    public static bool FreshIsNew(Node a) { Ensures(Result<bool>()); var made = new Node(); return made != a && made.Value == 0 && made.Next == null; } //> Proven
    public static int Constructs() { Ensures(Result<int>() == 9); return new Seeded(1).Value; } //> Proven
    public static int Statics() { Ensures(Result<int>() == 0); return Total; } //> Refuted

    public static int Length(int n) { Ensures(Result<int>() == n); return new long[n].Length; } //> Proven
    public static int Elements(int i) { Ensures(Result<int>() == i + 5); int[] all = { 5, 6, 7 }; return all[i]; } //> Proven
    public static int Indices([NotNull] int[] a, int i, int j) { Ensures(Result<int>() == 1); a[i] = 1; a[j] = 2; return a[i]; } //> Refuted
    public static int IndexOnce([NotNull] int[] a, int i) { Ensures(Result<int>() == Old(i) + 1); a[i++] += 1; return i; } //> Proven
    public static int LoopWrites([NotNull] Node a, int n) { Ensures(Result<int>() < 100); a.Value = 0; while (n-- > 0) a.Value++; return a.Value; } //> CounterexampleNotReplayable
    public static int LoopSpares([NotNull] Node a, [NotNull] int[] b) { Ensures(Result<int>() == 0); a.Value = 0; for (int i = 0; i < b.Length; i++) b[i] = 1; return a.Value; } //> Proven

    // The runtime lets one array be seen under both types.
    public static int SignsAlias([NotNull] int[] a, [NotNull] uint[] b) { Ensures(Result<int>() == 1); a[0] = 1; b[0] = 2; return a[0]; } //> CounterexampleNotReplayable
    public static int GenericAlias<T>([NotNull] int[] a, [NotNull] T[] b) { Ensures(Result<int>() == 1); a[0] = 1; b[0] = default; return a[0]; } //> Refuted
    // No array is this long, so the claim is true, though not for a reason that is modelled.
    public static int Longest([NotNull] byte[] a) { Ensures(Result<int>() < int.MaxValue); return a.Length; } //> Proven

    public static int LiteralLength() { Ensures(Result<int>() == 3); return "a\U0001F600".Length; } //> Proven
    public static bool Interned(bool b) { Ensures(Result<bool>()); object x = b ? "ab" : "a" + "b"; return x == (object)"ab"; } //> Proven
    public static int EqualTexts(string s) { Requires(s == "abc"); Ensures(Result<int>() == 3); return s.Length; } //> Proven
    public static bool TextIsNotIdentity(string s, string t) { Requires((object)s != t); Ensures(!Result<bool>()); return s == t; } //> CounterexampleNotReplayable

    [EnforcePure] public static void OpenGeneric<T>(Box<T> box, T item) => box.Put(item); //> Refuted
    [EnforcePure] public static void ClosedGeneric(Box<int> box) => box.Put(1); //> Refuted
    public static int PerInstantiation() { Ensures(Result<int>() == 2); Box<int>.Made = 1; Box<long>.Made = 2; return Box<int>.Made; } //> Refuted
}

public static class Lengths
{
    [return: Positive] public static int OneMore([NotNull] byte[] items) => items.Length + 1; //> Proven
    [return: InRange(0, 0x7FFFFFC7)] public static int AtMost([NotNull] byte[] items) => items.Length; //> Proven
    [return: InRange(0, 0x7FFFFFC6)] public static int NotShorter([NotNull] byte[] items) => items.Length; //> Refuted
    [return: InRange(0, 0x3FFFFFDF)] public static int OfText([NotNull] string text) => text.Length; //> CounterexampleNotReplayable
    [ZeroAllocations] public static void UnusedBox(int x) { _ = (object)x; } //> UnsupportedBody
}
