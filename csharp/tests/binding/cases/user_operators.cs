class A { }
class B { }
class Number
{
    public static implicit operator int(Number n) => 0;
    public static implicit operator Number(string s) => null;
}
class SubNumber : Number { }
class Equal
{
    public static A operator ==(Equal a, Equal b) => null;
    public static A operator !=(Equal a, Equal b) => null;
}
class SubEqual : Equal { }
record Point(int X);
interface IAdd { static A operator +(IAdd a, IAdd b) => null; }
class Counter { public void operator +=(int step) { } }
static class Extensions
{
    extension(A) { public static B operator +(A a, A b) => null; }
    extension(A a) { public int Size => 0; }
}

static class C
{
    static A Pick(long x) => null;
    static B Pick(object x) => null;
    static A Take(Number x) => null;
    static B Take(object x) => null;

    static void Run(SubNumber n, SubEqual e, Point p, IAdd i, A a, Counter c, bool f, System.Action d)
    {
        _ = n + 1; //: ?
        _ = -n; //: ?
        _ = Pick(n); //: ?
        _ = Take("a"); //: ?
        _ = e == e; //: ?
        _ = e == null; //: ?
        _ = (object)e == null; //: bool
        _ = p == p; //: ?
        _ = i + i; //: ?
        _ = a + a; //: ?
        _ = a.Size; //: ?
        _ = a == a; //: bool
        _ = f ? n : 1; //: ?
        _ = d == d; //: ?
        c += 1;
    }
}
