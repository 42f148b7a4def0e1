using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

// Variables that are passed by reference, and structs.
public class Holder { public int Value; public Point At; public readonly Point Fixed; }
public struct Point { public int X, Y; public Point(int x) { X = x; Y = 1; } public void Move() => X++; public readonly int Sum() => X + Y; }
public struct Line { public Point From, To; [EnforcePure] public void Shift() => From.Move(); } //> Refuted

public static class Variables
{
    public static int Shared;

    private static void Set(ref int x, int value) => x = value;
    private static int Both(ref int a, ref int b) { a = 1; b = 2; return a; }
    private static bool Halve(int x, out int half) { half = x / 2; return x % 2 == 0; }
    private static int Watch(in int x) { Shared = 3; return x; }

    [EnforcePure, ZeroAllocations] [return: InRange(4, 4)] public static int OfLocal() { int x = 0; Set(ref x, 4); return x; } //> Proven Proven Proven
    public static void OfParameter(int x) { Ensures(x == 4); Set(ref x, 4); } //> Proven
    [EnforcePure] public static void OfField([NotNull] Holder it) => Set(ref it.Value, 1); //> Refuted
    [EnforcePure] public static void OfStatic() => Set(ref Shared, 1); //> Refuted
    [return: InRange(4, 4)] public static int OfElement() { var items = new int[2]; Set(ref items[1], 4); return items[1]; } //> Proven
    [DoesNotThrow] public static void ChecksFirst([NotNull] int[] items) => Both(ref items[0], ref items[0]); //> Refuted
    [return: InRange(2, 2)] public static int Aliased() { int x = 0; return Both(ref x, ref x); } //> Proven
    [return: InRange(0, 5)] public static int OutVariable([InRange(0, 11)] int x) => Halve(x, out var half) ? half : Halve(1, out _) ? 9 : 0; //> Proven
    [return: InRange(3, 3)] public static int InIsNoCopy() { Shared = 0; return Watch(Shared); } //> Proven

    [EnforcePure] public static void WritesTheCallers(ref int x) => x = 1; //> Refuted
    public static void Swap(ref int a, ref int b) { Ensures(a == Old(b) && b == Old(a)); int t = a; a = b; b = t; } //> Proven
    public static void SwapByXor(ref int a, ref int b) { Ensures(a == Old(b)); a ^= b; b ^= a; a ^= b; } //> Refuted
    [return: InRange(1, 1)] public static int MayBeAField(ref int x, [NotNull] Holder it) { it.Value = 1; x = 2; return it.Value; } //> CounterexampleNotReplayable
    [return: InRange(1, 1)] public static int FieldMayBeIt(ref int x, [NotNull] Holder it) { x = 1; it.Value = 2; return x; } //> CounterexampleNotReplayable
    [return: InRange(1, 1)] public static int MayBeAPart(ref int x, ref Point p) { x = 1; p.X = 2; return x; } //> CounterexampleNotReplayable
    [return: InRange(1, 1)] public static int PartMayBeIt(ref int x, ref Point p) { p.X = 1; x = 2; return p.X; } //> CounterexampleNotReplayable
    [return: InRange(1, 1)] public static int InALoop(ref int x, [NotNull] Holder it, int n) { x = 1; for (int i = 0; i < n; i++) it.Value = 2; return x; } //> CounterexampleNotReplayable

    [EnforcePure, ZeroAllocations] [return: InRange(1, 1)] public static int Copies() { var a = new Point(1); var b = a; b.Move(); return a.X; } //> Proven Proven Proven
    [return: InRange(3, 3)] public static int MovesInPlace() { var a = new Point(1); a.Move(); return a.Sum(); } //> Proven
    [return: InRange(0, 0)] public static int StartsAsZeros() => new Holder().At.X + new Point().Y + (new Point[1])[0].X + default(Line).To.Y; //> Proven
    [return: InRange(1, 1)] public static int Nested() { Line line = default; line.To.Move(); return line.To.X + line.From.X; } //> Proven
    [EnforcePure] public static int OwnCopy(Point p) { p.X++; return p.X; } //> Proven
    [EnforcePure] public static void InAnObject([NotNull] Holder it) => it.At.Move(); //> Refuted
    [EnforcePure] public static void ReadonlyIsCopied([NotNull] Holder it) => it.Fixed.Move(); //> Proven
    [EnforcePure] public static void InIsCopied(in Point p) => p.Move(); //> Proven
    [return: Positive] public static int AnyValue(Point p) => p.X == 7 ? 0 : 1; //> Refuted
    [return: InRange(0, 0)] public static int LoopVariable() { foreach (var p in new Point[1]) { p.Move(); return p.X; } return 0; } //> UnsupportedBody
}
