using System;
using System.Runtime.CompilerServices;

class A { }
class B { }
enum Short : Int16 { Low = -1, Next }
struct Cell { public int Value; public static Cell Make() => default; }
class Math { public static long Abs(int x) => 0; }
class Early : Late.Inherited { }
class Late : Holder { }
class Holder { public class Inherited { public const byte Id = 1; } }
class Animal { public virtual A Part { get; set; } public static A Count; protected Animal(long x) { } public Animal(object x) { } }
class Dog : Animal { public override A Part => null; public Dog() : base(1) { } }
interface IStatic { static A Make(int x) => null; const int Limit = 3; }

unsafe class C : IStatic
{
    const int Limit = 1;
    long x, y;
    event Action Changed;
    static A Line([CallerLineNumber] int line = 0) => null;
    static A Shadow(int Limit = Limit + 1) => null;
    static A View(ref readonly int x) => null;
    static B View(long x) => null;
    static A Nullable(string? x) => null;
    static B Nullable(object? x) => null;
    static A Lifted<T>(T? x) where T : struct => null;
    static B Lifted(object x) => null;
    static A Jagged(int[][] x) => null;
    static B Jagged(object x) => null;
    static A Variant(System.Collections.Generic.IEnumerable<object> x) => null;
    static B Variant(object x) => null;
    static A Compared(IComparable x) => null;
    static B Compared(object x) => null;
    static A Failure(ArgumentException x) => null;
    static B Failure(object x) => null;
    static A Disposed(IDisposable x) => null;
    static B Disposed(object x) => null;

    void Labelled()
    {
        start: int x = 1;
        _ = x; //: ?
        if (x < 0) { goto start; }
    }

    void Pinned(int[] n)
    {
        fixed (int* x = n) { _ = *x; }
        using IDisposable y = null;
        _ = y; //: System.IDisposable
    }

    void Patterns(object o, int i)
    {
        _ = i is Limit; //: bool
        _ = o is A; //: bool
        _ = i switch { Limit => 1, > Limit and var x => x, _ => 0 }; //: ?
        _ = o is Cell { Value: Limit }; //: ?
        _ = $"{i,Limit:x}"; //: ?
    }

    void Run<T>(Dog dog, int i, int[,] grid, int[][,] mixed, string[] s, Short e, T t, Cell c) where T : Dog
    {
        _ = Math.Abs(1); //: long
        _ = System.Math.Abs(1); //: int
        _ = System.Math.Abs((short)1); //: ?
        _ = Short.Next; //: Short = 0
        _ = Early.Id; //: byte = 1
        _ = dog.Part; //: A
        _ = Dog.Count; //: A
        _ = new Animal(1); //: Animal
        _ = IStatic.Make(1); //: A
        _ = Limit; //: int = 1
        _ = Line(); //: A
        _ = Shadow(); //: A
        _ = View(i); //: ?
        _ = Nullable("a"); //: A
        _ = Lifted(1); //: ?
        _ = Jagged(mixed); //: ?
        _ = Jagged(new int[1][]); //: A
        _ = Variant(s); //: ?
        _ = Compared(e); //: ?
        _ = Compared(c); //: B
        _ = Failure(new ArgumentNullException()); //: A
        _ = Failure(new FormatException()); //: B
        _ = Disposed(c); //: B
        _ = t.Part; //: A
        _ = t == null; //: bool
        _ = grid.Length; //: int
        _ = s[0L]; //: string
        _ = s[^1]; //: ?
        _ = new[] { 1, 2L }; //: ?
        _ = new[] { "a", null }; //: ?
        _ = new byte[] { 1 }[0]; //: byte
        _ = new Cell { Value = 1 }; //: Cell
        _ = Cell.Make().Value; //: int
        _ = string.Concat("a", "b"); //: string
        _ = string.Concat("a", t); //: ?
        _ = Equals(1, 2); //: bool
        _ = dog.GetType(); //: ?
        _ = Changed; //: ?
        _ = (T)dog; //: ?
        _ = default(T); //: ?
        _ = default(string)!; //: string = null
        T other = default!;
    }
}
