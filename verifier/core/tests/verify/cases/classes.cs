using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

// Generic code, extension methods, virtual calls and tests of types.
public interface IShape { int Sides(); }
public class Shape : IShape { public virtual int Sides() => 0; }
public class Square : Shape { public override int Sides() => 4; }
public class Hider : Square { public new virtual int Sides() => 5; }
public class Again : Square, IShape { int IShape.Sides() => 6; }
public class Relisted : Square, IShape { }
public class Twofold : IShape { public virtual int Sides() => 1; int IShape.Sides() => 2; }
public class Heir : Twofold { public override int Sides() => 3; }
public class Disputed : Heir, IShape { }
public struct Triangle : IShape { public int Sides() => 3; }
public class Box<T> { public T Value; public Box<T> Next; }

public static class Extensions
{
    public static int Twice(this int x) => x * 2;
    public static int Sides(this Shape shape, int more) => more;
    public static T Final<T>(this IList<T> items) => items[items.Count - 1];
    public static int Wide(this long x) => 1;
    public static int Wide(this object x) => 2;
    private static int Secret(this int x) => 1;
    public static int Secret(this object x) => 2;
    public static string Normalize(this string text) => null;
}

public static class Classes
{
    [return: InRange(4, 4)] public static int Overridden() { Shape it = new Square(); return it.Sides(); } //> Proven
    [return: InRange(4, 4)] public static int Hidden() { Shape it = new Hider(); return it.Sides(); } //> Proven
    [return: InRange(4, 4)] public static int ThroughInterface() { IShape it = new Hider(); return it.Sides(); } //> Proven
    [return: InRange(6, 6)] public static int Reimplemented() { IShape it = new Again(); return it.Sides(); } //> Proven
    [return: InRange(4, 4)] public static int RelistedOverImplicit() { IShape it = new Relisted(); return it.Sides(); } //> Proven
    // The language says 3, and .NET returns 2.
    [return: InRange(3, 3)] public static int RelistedOverExplicit() { IShape it = new Disputed(); return it.Sides(); } //> UnsupportedBody
    [return: InRange(0, 4)] public static int EitherClass(bool b) => (b ? new Square() : new Shape()).Sides(); //> Proven
    [return: InRange(0, 6)] public static int AnyClass([NotNull] Shape it) => it.Sides(); //> UnsupportedBody
    [return: InRange(0, 0)] public static int SomeClass([NotNull] Shape it) => it.Sides(); //> Refuted

    private static T Same<T>(T value) => value;
    private static int SidesOf<T>(T it) where T : IShape => it.Sides();
    private static T Larger<T>(T a, T b) where T : IComparable<T> => a.CompareTo(b) > 0 ? a : b;
    [return: Positive] public static int Inferred([Positive] int x) => Same(x); //> Proven
    [ZeroAllocations] [return: InRange(3, 3)] public static int Constrained() => SidesOf(new Triangle()); //> Proven Proven
    public static int Compared(int a, int b) { Ensures(Result<int>() >= a); return Larger(a, b); } //> Proven
    [EnforcePure] public static T Reads<T>([NotNull] Box<T> box) => box.Value; //> Proven
    [return: InRange(1, 1)] public static int OneField<T>([NotNull] Box<int> a, [NotNull] Box<T> b) { a.Value = 1; b.Value = default; return a.Value; } //> Refuted
    [return: NotNull] public static object OneLink<T>([NotNull] Box<long> a, [NotNull] Box<T> b) { a.Next = a; b.Next = null; return a.Next; } //> CounterexampleNotReplayable
    [return: InRange(1, 1)] public static int TwoFields([NotNull] Box<int> a, [NotNull] Box<long> b) { a.Value = 1; b.Value = 2; return a.Value; } //> Proven
    [return: Positive] public static int MayBeNull<T>(T value) => value == null ? 0 : 1; //> CounterexampleNotReplayable
    private static int Pair<T>(T a, T b) => 1;
    private static int Pair(object a, object b) => 2;
    [return: InRange(1, 1)] public static int TwoBounds(int a, long b) => Pair(a, b); //> UnsupportedBody
    private static int Rank<T>(T it) where T : IShape => 1;
    private static int Rank(object it) => 2;
    [return: InRange(2, 2)] public static int OutsideTheConstraint() => Rank(5); //> UnsupportedBody

    [return: InRange(6, 6)] public static int Extended() => 3.Twice(); //> Proven
    [return: InRange(9, 9)] public static int NoInstanceMethodApplies(Shape it) => it.Sides(9); //> Proven
    [return: InRange(2, 2)] public static int ReceiverIsNotWidened() => 3.Wide(); //> Proven
    [return: InRange(8, 8)] public static int ThroughSupertype() => new List<int> { 8 }.Final(); //> Proven
    [return: InRange(2, 2)] public static int PrivateIsPassedOver() => 3.Secret(); //> Proven
    [return: NotNull] public static string UnlistedInstanceMethodWins() => "a".Normalize(); //> UnsupportedBody

    [return: InRange(1, 1)] public static int IsBase() => (object)new Square() is Shape ? 1 : 0; //> Proven
    [return: InRange(0, 0)] public static int IsDerived() => new Shape() is Square ? 1 : 0; //> Proven
    [return: Positive] public static int NullIsNoInstance(Square it) => it is Shape ? 1 : 0; //> Refuted
    [DoesNotThrow] public static int TestedFirst(object o) => o is string text ? text.Length : 0; //> Proven
    [DoesNotThrow] public static string CastAfterTest(object o) => o is string ? (string)o : null; //> Proven
    [DoesNotThrow] public static string Downcast(object o) => (string)o; //> Refuted
    [DoesNotThrow] public static int AsMayBeNull([NotNull] object o) => (o as string).Length; //> Refuted
    [return: InRange(0, 0)] public static int MayBeDerived(Shape it) => it is Square ? 1 : 0; //> Refuted
}
