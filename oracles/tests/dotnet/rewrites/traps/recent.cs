// The syntax of C# 12 to 14.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Range2 = (int Low, int High);

[InlineArray(2)] struct Two { int element; }
ref struct Cursor(ref int start) { ref int at = ref start; public void Move() => at++; public readonly int Read() { return at; } }

static class Members
{
    extension(string text) { public int Twice => text.Length * 2; public string Cut(int from, int count) => text.Substring(from, count); }
    extension(int) { public static int Seven => 7; }
    extension(ref int number) { public int Raise() => ++number; }
}

class Total
{
    public int Sum;
    public required string Name { get; set => field = value.Trim(); }
    public Total? Next { get => field; init; }
    public void operator +=(int more) => Sum += more;
    public static Total operator -(Total a, int b) => new() { Name = "plain" };
    public static Total operator checked -(Total a, int b) => new() { Name = "checked" };
}

class Probe : Logged
{
    static int Count(int first, params ReadOnlySpan<int> rest) => first + rest.Length;
    static int Look(ref readonly int seen, int other) => seen + other;
    static int Size<T>(T value, int size) where T : allows ref struct { Say(size); return size; }

    public static string Run()
    {
        int n = 1;
        Say(Pair(n, n.Raise()) + "abc".Twice + "abc".Cut(1, 2) + int.Seven);
        Total? total = new Total { Name = " a " };
        total += 2;
        total?.Sum = Say(total.Sum + 1);
        Say(checked(total! - 1).Name + (total! - 1).Name + total?.Next?.Name);
        var two = new Two();
        Span<int> view = two;
        view[0] = 3;
        Say(two[0] + Count(1, 2, 3) + Count(4) + Look(in n, 1) + Size(view, 2));
        var cursor = new Cursor(ref n);
        cursor.Move();
        Range2 range = (1, n);
        List<int> items = [range.High, .. view];
        Say(items is [> 0, .. var others] ? others.Count : cursor.Read());
        var scale = (int by = 2) => by * n;
        Say(scale() + """raw""" + "u"u8.Length + items[^1] + n switch { 3 => "three", _ => "other" });
        return Said();
    }
}
