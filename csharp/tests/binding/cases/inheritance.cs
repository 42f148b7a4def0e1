class A { }
class B { }
class Sub : A { }
enum E { One }
struct S { }
delegate A Maker();

class Base
{
    public A Hidden(int x) => null;
    public A Skipped(int x) => null;
    public virtual A Overridden(long x) => null;
    public B Overridden(int x) => null;
    public virtual A Renamed(int a) => null;
    public B Renamed(long b, int c = 0) => null;
    public virtual A Defaulted(int a, int b) => null;
    public B Defaulted(long a) => null;
    public virtual A Required(int a, int b = 0) => null;
    public B Required(long a) => null;
    public virtual A Spread(int[] a) => null;
    public B Spread(object a) => null;
    public virtual A Covariant() => null;
    public A Private(int x) => null;
    public A Protected(long x) => null;
    protected B Protected(int x) => null;
    public A Invoked() => null;
    public A Delegated() => null;
    public A Typed() => null;
    public A Static(int x) => null;
    public static A Instance(int x) => null;
    public A Field;
    public A Shadowed;
    public const int Constant = 1;
}

class Derived : Base
{
    public B Hidden(long x) => null;
    public B Skipped(string x) => null;
    public override A Overridden(long x) => null;
    public override A Renamed(int b) => null;
    public override A Defaulted(int a, int b = 0) => null;
    public override A Required(int a, int b) => null;
    public override Sub Covariant() => null;
    private new B Private(int x) => null;
    public new int Invoked;
    public new Maker Delegated;
    public new class Typed { }
    public static B Static(long x) => null;
    public new B Field;
    private new B Shadowed;
    public new const long Constant = 2;

    void Inside(Base other, Derived same)
    {
        _ = Private(1); //: B
        _ = other.Protected(1); //: A
        _ = same.Protected(1); //: B
        _ = base.Protected(1); //: B
        _ = base.Hidden(1); //: A
        _ = base.Covariant(); //: A
        _ = Shadowed; //: B
        _ = Invoked(); //: ?
        _ = Typed(); //: ?
        _ = Constant; //: long = 2
        _ = Base.Constant; //: int = 1
    }
}

interface IBase { A Go(int x); }
interface IDerived : IBase { B Go(long x); }
class Explicit : IBase { A IBase.Go(int x) => null; public B Go(long x) => null; }

static class Extensions
{
    public static Sub Static(this Derived d, int x) => null;
    public static Sub Skipped(this Derived d, long x) => null;
    public static Sub Field(this Derived d) => null;
    public static Sub Length(this int[] a) => null;
}

static class C
{
    static void Run(Derived d, IDerived i, Explicit x, E e, S s, int[] n)
    {
        _ = d.Hidden(1); //: B
        _ = d.Skipped(1); //: A
        _ = d.Skipped(1L); //: Sub
        _ = d.Overridden(1); //: B
        _ = d.Renamed(b: 1); //: ?
        _ = d.Defaulted(1); //: ?
        _ = d.Required(1); //: ?
        _ = d.Covariant(); //: Sub
        _ = d.Private(1); //: A
        _ = d.Protected(1); //: A
        _ = d.Invoked(); //: ?
        _ = d.Delegated(); //: ?
        _ = d.Typed(); //: ?
        _ = d.Static(1); //: ?
        _ = d.Field; //: B
        _ = d.Field(); //: ?
        _ = ((Base)d).Field; //: A
        _ = d.Shadowed; //: A
        _ = i.Go(1); //: ?
        _ = x.Go(1); //: B
        _ = e.ToString(); //: ?
        _ = e.Equals(e); //: ?
        _ = s.GetHashCode(); //: ?
        _ = s.ToString(); //: ?
        _ = d.ToString(); //: string
        _ = i.ToString(); //: string
        _ = n.Length(); //: ?
        _ = n.ToString(); //: ?
    }
}
