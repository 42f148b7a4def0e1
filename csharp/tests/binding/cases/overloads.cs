// Each overload returns its own type, so a call's type tells which one was chosen.
class A { }
class B { }
class D { }
enum E { Zero, One }
interface I { }
class Derived : A, I { }

static class C
{
    static A Width(byte x) => null;
    static B Width(long x) => null;
    static A Sign(uint x) => null;
    static B Sign(long x) => null;
    static A Small(short x) => null;
    static B Small(byte x) => null;
    static A Wide(long x) => null;
    static B Wide(ulong x) => null;
    static A Letter(char x) => null;
    static B Letter(long x) => null;
    static A Unit(ushort x) => null;
    static B Unit(int x) => null;
    static A Zero(E x) => null;
    static B Zero(string x) => null;
    static A Real(float x) => null;
    static B Real(double x) => null;
    static D Real(object x) => null;
    static A Reference(object x) => null;
    static B Reference(string x) => null;
    static A Base(object x) => null;
    static B Base(A x) => null;
    static A Face(object x) => null;
    static B Face(I x) => null;
    static A Lifted(int? x) => null;
    static B Lifted(long x) => null;
    static A Covariant(object[] x) => null;
    static B Covariant(object x) => null;
    static A Passed(in int x) => null;
    static B Passed(long x) => null;
    static A Referred(ref int x) => null;
    static B Referred(int x) => null;
    static A Crossed(int x, long y) => null;
    static B Crossed(long x, long y) => null;
    static A Spanned(System.ReadOnlySpan<char> x) => null;
    static B Spanned(object x) => null;
    static A Text(System.FormattableString x) => null;
    static B Text(object x) => null;
    static A Only(int x) => null;

    static void Run(int i, byte b, char c, uint u, bool f, Derived d, string[] s, int[] n, dynamic y)
    {
        const int Seven = 7;
        _ = Width(7); //: A
        _ = Width(Seven + 248); //: A
        _ = Width(Seven + 249); //: B
        _ = Width(i); //: B
        _ = Width(b + b); //: B
        _ = Width((short)7); //: B
        _ = Width(f ? 1 : 2); //: ?
        _ = Width(true ? 1 : 2); //: A
        _ = Width(default); //: A
        _ = Width(checked(7)); //: A
        _ = Width(sizeof(long)); //: A
        _ = Sign(1); //: A
        _ = Sign(-1); //: B
        _ = Sign(b); //: A
        _ = Sign(c); //: A
        _ = Small(1); //: B
        _ = Wide(u); //: A
        _ = Wide(1L); //: A
        _ = Letter(65); //: B
        _ = Letter('a'); //: A
        _ = Unit(c); //: A
        _ = Unit(1); //: B
        _ = Zero(0); //: A
        _ = Zero(0L); //: A
        _ = Zero(0.0); //: A
        _ = Zero(null); //: B
        _ = Real(i); //: A
        _ = Real(1.0); //: B
        _ = Real(1m); //: D
        _ = Reference(null); //: B
        _ = Reference(i); //: A
        _ = Reference((object)"a"); //: A
        _ = Base(d); //: B
        _ = Face(d); //: B
        _ = Face(new A()); //: A
        _ = Lifted((int?)1); //: ?
        _ = Lifted(1L); //: B
        _ = Covariant(s); //: A
        _ = Covariant(n); //: B
        _ = Passed(i); //: A
        _ = Referred(i); //: B
        _ = Referred(ref i); //: A
        _ = Crossed(1, 1); //: A
        _ = Crossed(y: 1, x: 1L); //: B
        _ = Spanned("a"); //: ?
        _ = Text($"a"); //: ?
        _ = Only(y); //: ?
    }
}
