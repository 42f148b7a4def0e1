// Statements, scopes, members and directives.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

record Point { public int X { get; init; } public int Y { get; init; } public int Sum() { return X + Y; } }
struct Layout { public byte Small; public long Large; public byte Last; public int Size() { Logged.Say(Small); return 1; } }
readonly ref struct Window(Span<int> items) { readonly Span<int> items = items; public int First => items[0]; public int Last => items[^1]; }
unsafe class Raw<[Marker] T> { int* pointer; int* Get() => pointer; }
unsafe class Pointers { int* first; int* Get() { return first; } }
unsafe struct Buffer { public static Buffer Shared; public fixed int Cells[2]; }
class MarkerAttribute : Attribute { }

class Ordered : Logged
{
    static int early = Peek();
    static readonly int late = 5;
    static int a = Say(1);
    static int b = Say(a + 1);
    /// <summary>Used once.</summary>
    private const string Word = "word";
    readonly int step = 2;
    int calls = 0;
    readonly string name;
    public Ordered() { name = Word.Length.ToString(); }
    static int Peek() { return late; }
    public int Next() { calls += step; return calls + early + b; }
    public int this[int at] => at + name.Length;
    public int Value { get { return calls; } set => calls = value; }
    public static Ordered operator +(Ordered x, int n) { return x; }
}

class Probe : Logged
{
    const int Most = 3;
    static int Depth(int n) { int seen = 0; int step = 1; if (n > 0) { seen += Depth(n - step); } return seen + step; }
    static void Fail(bool flag) { throw flag ? new ArgumentException() : new FormatException(); }
    static void Give(out int value) { throw new FormatException(); }
    static void Bump(ref int value) { Say(value++); }
    static int Head(Span<int> items) { Say(items.Length); return items[0]; }
    static ref int Slot(int[] items) => ref items[0];
    static async Task Wait() => await Task.FromResult(Say(1));
    static async Task<int> Get() => await Task.FromResult(2);
    static IEnumerable<int> Count() { int from = 1; Say(from); yield return from; }

    static unsafe int Peek(Buffer buffer) { fixed (int* cell = Buffer.Shared.Cells) Say(*cell); return buffer.Cells[0]; }
    static void Nested() { int seen = 1; Show(); void Show() => Say(seen); }

    static void Branches(bool p, bool q)
    {
        if (p) { if (q) Say(1); } else Say(2);
        if (p) { while (q) { if (!p) Say(3); break; } } else { Say(4); }
        if (p) for (int i = 0; i < 1; i++) { if (q) Say(5); } else Say(6);
        if (q) { int unused = Say(7); }
        do{Say(8);}while(false);
        if (p) { again: Say(9); }
#if NEVER
        if (q)
#else
        if (p)
#endif
        {
#if NEVER
            Say(10);
#endif
            Say(11);
        }
        switch (Say(1))
        {
            case 1: int shared = 4; Say(shared); goto case 2;
            case 2: shared = 5; Say(shared); break;
        }
        int.TryParse("12", out var parsed);
        Say(parsed + Most);
        int local = 1;
        Func<int, int> hide = static Most => Most;
        unsafe { int* address = &local; Say(local); *address = 2; }
        Say(hide(local));
    }

#if !NEVER
    static int First() => 1;
#endif
#region Second
    static int Second() => 2;
#endregion

    public static string Run()
    {
        Branches(true, false);
        Branches(false, true);
        Nested();
        Say(Peek(default));
        var ordered = new Ordered();
        Say(Pair(ordered.Next(), ordered.Next()) + ordered[1] + Depth(2) + First() + Second());
        Say(new Point { X = 1, Y = 2 }.ToString()[^16..] + Marshal.SizeOf<Layout>() + new Layout().Size());
        try { Fail(true); } catch (ArgumentException) { Say("argument"); }
        int[] items = [1, 2];
        Bump(ref Slot(items));
        Say(Head(items) + new Window(items).Last);
        Wait().Wait();
        foreach (int n in Count()) Say(n + Get().Result);
        return Said();
    }
}
