// Rules of C# that a plain reading gets wrong. Each claim is either true, or must not be Proven.
using System;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public struct Part { public int X; public int Peek { readonly get { Corners.Whole.X = 9; return X; } set { } } }
public class Owner { public Part Part; }
public enum Kind { First }
public sealed class Door : IDisposable { public bool IsOpen; public void Dispose() { Requires(IsOpen); } }

public sealed class Walk
{
    public int At;
    public Walk GetEnumerator() { Requires(At == At); return this; }
    public bool MoveNext() => true;
    public int Current { get { Requires(At > 5); return At; } }
}

public interface IRef { int Take(ref int x); }
public class TakesRef { public int Take(ref int x) => 1; }
public class TakesOut : TakesRef, IRef { public int Take(out int x) { x = 0; return 2; } }
public interface IPlain<T> { int Take(int x); }
public class TakesInt { public int Take(int x) => 1; }
public class TakesAny<T> : TakesInt, IPlain<T> { public int Take(T x) => 2; }

public class Divider { private readonly int by; protected Divider([Positive] int by) => this.by = by; [DoesNotThrow] public int Divide() => 1 / by; } //> EffectContractNotEstablished
public class AnyDivider : Divider { public AnyDivider(int by) : base(by) { } } //> Refuted
public class Retired { private readonly int by = 1; [Obsolete("", true)] public Retired(int by) => this.by = by; [DoesNotThrow] public int Divide() => 1 / by; } //> EffectContractNotEstablished

public static class Corners
{
    public static Part Whole;

    private static void Set(ref int x) => x = 1;
    [EnforcePure] public static void IntoAGrid([NotNull] int[,] grid) => Set(ref grid[0, 0]); //> UnsupportedBody
    [return: InRange(1, 1)] public static int NumberIsAVariable() { int x = 1; return x.CompareTo(++x) < 0 ? 1 : 0; } //> UnsupportedBody
    [return: InRange(1, 1)] public static int SignsMayAlias(ref int a, ref uint b) { a = 1; b = 2; return a; } //> CounterexampleNotReplayable
    private static int Peek(in Part part) => part.Peek;
    [return: InRange(9, 9)] public static int GetterNeedsNoCopy() { Whole.X = 1; return Peek(Whole); } //> Proven

    public static void Overwrites(ref int x, Owner owner) { Requires(owner != null); Ensures(owner.Part.X == 1); owner.Part.X = 1; x = 2; } //> CounterexampleNotReplayable
    public static void PassesAPart(ref Part part, [NotNull] Owner owner) { Ensures(owner.Part.X == 1); Overwrites(ref part.X, owner); } //> CounterexampleNotReplayable Proven

    [return: InRange(1, 1)] public static int ArmsWiden(int k) { object o = k switch { 0 => 1, _ => 2L }; return o is long ? 1 : 0; } //> UnsupportedBody
    [return: NotNull] public static object DefaultOfTheArms(int k) => k switch { 0 => default, _ => 2 }; //> Proven
    [return: InRange(1, 2)] public static byte NarrowTarget(int k) => k switch { 0 => 1, _ => 2 }; //> Proven

    private static int Pick(IComparable it) => 1;
    private static int Pick(object it) => 2;
    [return: InRange(2, 2)] public static int EnumIsComparable() => Pick(Kind.First); //> UnsupportedBody
    [return: InRange(2, 2)] public static int RefIsNotOut(int x) => ((IRef)new TakesOut()).Take(ref x); //> UnsupportedBody
    [return: InRange(1, 1)] public static int MappedAsWritten() => ((IPlain<int>)new TakesAny<int>()).Take(1); //> Proven

    private static int Invert(int x) => 1 / x;
    [DoesNotThrow] public static void BeforeTheTry(int x) { Invert(x); try { Invert(1); } catch { } } //> Refuted
    private static bool IsNull<T>(T value) => value is null;
    [ZeroAllocations] public static bool TestBoxes() => IsNull(1); //> EffectSummaryIncomplete

    public static void Closes() { using (new Door()) { } } //> UnsupportedExpression
    public static void Walks() { Console.WriteLine(); foreach (int each in new Walk()) break; } //> Proven UnsupportedBody
}
