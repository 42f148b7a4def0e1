using System.Linq;

class A { public long x; public A Next; }
class T { }

class C
{
    long x, y, value, field;
    static A F() => null;
    static bool Out(out byte b) { b = 0; return true; }

    void Blocks(int n)
    {
        { int x = 0; }
        _ = x; //: long
        for (byte y = 0; ; ) { break; }
        _ = y; //: long
        switch (n)
        {
            case 0: short x; break;
            default:
                x = 1;
                _ = x; //: short
                break;
        }
        _ = x; //: long
        _ = new A { x = 1, Next = { x = 2 } }; //: ?
        _ = new { x = 1, y }; //: ?
        _ = (x: 1, y: 2); //: ?
    }

    void Patterns(object o)
    {
        if (!(o is int x)) { return; }
        _ = x; //: int
    }

    void Designations(object o)
    {
        var (x, y) = (1, 2);
        _ = x; //: ?
        _ = y; //: ?
    }

    void Recursive(object o)
    {
        if (o is not int[] { Length: 1 } x || x is not [var y]) { return; }
        _ = x; //: ?
        _ = y; //: ?
    }

    void Declared()
    {
        Out(out var x);
        _ = x; //: byte
    }

    void Loops(int[] n)
    {
        foreach (var (x, _) in new[] { (1, 2) }) { _ = x + 1; }
        foreach (int y in n) { _ = y + 1; }
        try { } catch (System.Exception value) { _ = value; }
    }

    void Queries(int[] n)
    {
        _ = from x in n let y = x + 1 select y + 1 into value select value + 1; //: ?
    }

    void Joins(int[] n)
    {
        _ = from a in n join x in n on a + 1 equals x + 1 into y select y.Count(); //: ?
    }

    void Functions()
    {
        _ = F(); //: ?
        int F() => 0;
        void G<T>(T t) { T copy = t; }
        System.Func<int, int> f = x => x + 1, g = delegate (int y) { return y + 1; };
    }

    void Labels()
    {
        goto x;
        x:
        _ = x; //: long
    }

    void Underscore(int _)
    {
        _ = 1; //: int = 1
    }

    void Constants()
    {
        const byte Small = 2, Twice = Small * 2;
        var inferred = Twice;
        _ = Twice; //: byte = 4
        _ = inferred; //: byte
        ref long alias = ref x;
        _ = alias; //: ?
    }

    int Setter
    {
        get
        {
            _ = value; //: long
            _ = field; //: ?
            _ = @field; //: ?
            return 0;
        }
        set
        {
            _ = value; //: int
        }
    }

    int this[byte x]
    {
        get
        {
            _ = x; //: byte
            return 0;
        }
    }

    bool initialized = Out(out byte Limit) && Limit > 0;
    const int Limit = 0;
}

class Primary(int x, int y) : Parent(x)
{
    long y = y;

    void Run()
    {
        _ = x; //: ?
        _ = y; //: ?
        _ = this.y; //: long
        _ = new Primary(1, 2); //: Primary
    }
}
class Parent(long x) { protected const short x = 3; }

record Point(int X, int Y = 2)
{
    public Point(long both) : this(1) { }
    public long Z { get; } = Y > 0 ? 1 : 0;

    void Run(Point p)
    {
        _ = p.X; //: ?
        _ = p.Y; //: ?
        _ = new Point(1); //: ?
        _ = new Point(1L); //: Point
        _ = new Point(p); //: ?
        _ = p with { X = 1 }; //: ?
    }
}
record Plain { public Plain(object o) { } Plain Copy() => new Plain(this); }
struct Defaulted { public Defaulted(int x = 1) { } static object Make() => new Defaulted(); }

namespace Keywords
{
    class var { public static implicit operator var(int x) => null; }
    class C
    {
        static long nameof(int x) => 0;
        void Run(int i)
        {
            var v = 1;
            _ = v; //: ?
            _ = nameof(i); //: long
        }
    }
}
