// We are not given what follows the last marker, and Roslyn is.
using Library;

class A { }
class B { }
class Item { public const int Id = 0; }
class Known { public A Far(int x) => null; }

class Outer
{
    const int Limit = 1;
    static A Helper(int x) => null;

    class Heir : Unseen
    {
        int own;
        A Exact(int x) => null;
        A Wider(long x) => null;
        A Other(string x) => null;
        public override A Virtual(long x) => null;
        A Take(object x) => null;
        B Take(long x) => null;

        void Run(Heir heir, Face face)
        {
            _ = own; //: int
            _ = Limit; //: ?
            _ = Item.Id; //: ?
            _ = Helper(1); //: ?
            _ = Exact(1); //: ?
            _ = Wider(1); //: ?
            _ = Other(1); //: ?
            _ = Virtual(1); //: ?
            _ = heir == heir; //: ?
            _ = heir + 1; //: ?
            _ = Take(heir); //: ?
            _ = Take(face); //: ?
            _ = heir.ToString(); //: ?
        }
    }
}

class Caller
{
    static A Take(Known x) => null;
    static B Take(object x) => null;
    static A Wrap(Wrapper x) => null;
    static B Wrap(object x) => null;

    void Run(Known known, Face face, bool f, uint u)
    {
        _ = known.Far(1L); //: ?
        _ = known.Far(1); //: A
        _ = Take(face); //: ?
        _ = Wrap(1); //: ?
        _ = u + Unseen.One; //: ?
        _ = f ? u : Unseen.One; //: ?
    }
}

namespace Inside
{
    using Library;

    class C
    {
        void Run()
        {
            _ = Item.Id; //: ?
        }
    }
}

namespace Members
{
    using static Library.Statics;
    using static Members.Mine;

    static class Mine { public static A Go(long x) => null; }

    class C
    {
        void Run()
        {
            _ = Go(1); //: ?
        }
    }
}
// ---- unseen
namespace Library
{
    class Item { public const int Id = 1; }
    interface Face { }
    class Wrapper { public static implicit operator Wrapper(int x) => null; }
    static class Statics { public static B Go(int x) => null; public static B Far(this Known k, long x) => null; }
    class Unseen
    {
        public const int One = 1, Limit = 2;
        public class Item { public const int Id = 2; }
        public B Helper(long x) => null;
        public B Wider(int x) => null;
        public B Other(int x) => null;
        public virtual A Virtual(long x) => null;
        public B Virtual(int x) => null;
        public new long ToString() => 0;
        public static implicit operator long(Unseen u) => 0;
        public static A operator ==(Unseen a, Unseen b) => null;
        public static A operator !=(Unseen a, Unseen b) => null;
    }
}
