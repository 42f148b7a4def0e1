// Evaluation order, aliasing and copies.
using System;
using System.Threading.Tasks;

struct Counter
{
    public int Count;
    public int Bump() => ++Count;
    public void Deconstruct(out int first, out int second) { first = ++Count; second = 0; }
    public Counter GetEnumerator() { Count += 10; return this; }
    public bool MoveNext() => false;
    public int Current => 0;
    public int Twice() { Bump(); return Count * 2; }
}

class Loud : Logged
{
    public static implicit operator int(Loud loud) => Say(7);
    public static implicit operator Loud(string text) { Say(text); return new Loud(); }
    public override string ToString() => Say("printed");
}

static class Steps
{
    public static int Step(this ref int number) => ++number;
}

class Holder(int shared) : Logged
{
    int field = 1;
    readonly Counter frozen;
    int Change() => field = ++shared;
    static int Watch(in int seen, Func<int> change) { change(); return seen; }
    public string Go() => Pair(shared, Change()) + Pair(field, Change()) + Watch(field, Change) + frozen.Bump() + frozen.Count;
}

class Probe : Logged
{
    static int total;
    static int Add() => ++total;
    static int Three(int a, int b, int c) => a * 100 + b * 10 + c;
    static int Set(ref int target, int value) => target += value;
    static bool Try(int input, out int output) { output = input; return input > 0; }
    static int Both(Loud first, Loud second) => 0;
    static int Length(ReadOnlySpan<char> text, int more) => text.Length + more;
    static async Task<int> Later(int n) => Length("ab", n) + Three(n, await Task.FromResult(n), 2);
    [System.Diagnostics.Conditional("NEVER")] static void Erased(int a, int b) { }

    static void Arguments()
    {
        int x = 1, y = 2, captured = 3, pointed = 4, stepped = 5;
        int Touch() => captured++;
        ref int alias = ref pointed;
        Say(Three(Say(1), Say(2), y));
        Say(Three(x, x++, x));
        Say(Pair(captured, Touch()));
        Say(Pair(pointed, alias++));
        Say(Pair(stepped, stepped.Step()));
        Say(Pair(total, Add()));
        Say(Set(ref y, y + 1));
        Say(Pair(Try(x, out var got), got));
        Say(Both("left", "right"));
        Erased(Say(3), 4);
        Say(Later(1).Result);
        int zero = 0;
        try { Say(Pair(Say(5), x / zero)); } catch (DivideByZeroException) { Say("zero"); }
        int big = int.MaxValue;
        try { checked { Say(Pair(Say(6), big + x)); } } catch (OverflowException) { Say("overflow"); }
        int[] none = null;
        try { Say(Pair(Say(8), none.Length)); } catch (NullReferenceException) { Say("null"); }
    }

    static void Copies()
    {
        var counter = new Counter();
        Say(Pair(counter.Count, counter.Bump()));
        counter.Bump();
        var (first, _) = counter;
        foreach (int item in counter) Say(item);
        Say(counter.Twice() + first);
        Say(counter.Count);
        int n = 1;
        Say(n.CompareTo(n = 2));
        Say(n + (n = 5));
        Say(Say(1) < Say(2));
        Say(new Loud() + Say(9));
        object loud = new Loud();
        Say(loud + Say("joined"));
        Say(total != 0 && Say(4) > 0);
    }

    public static string Run()
    {
        Arguments();
        Copies();
        Say(new Holder(1).Go());
        return Said();
    }
}
