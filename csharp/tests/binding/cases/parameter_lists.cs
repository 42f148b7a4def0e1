using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class A { }
class B { }

static class C
{
    static A Rest(params int[] x) => null;
    static B Rest(long x) => null;
    static A Pair(params int[] x) => null;
    static B Pair(int x, int y) => null;
    static A Head(params int[] x) => null;
    static B Head(int x, params int[] y) => null;
    static A Things(params object[] x) => null;
    static B Things(object x) => null;
    static A Optional(int x, int y = 0) => null;
    static B Optional(int x) => null;
    static A Narrow(int x, int y = 0) => null;
    static B Narrow(long x) => null;
    static A Either(int x, int y = 0) => null;
    static B Either(params int[] x) => null;
    static A Named(int x) => null;
    static B Named(long y) => null;
    static A Trailing(int x, int y, int z = 0) => null;
    static B Trailing(long y, long x) => null;
    static A Generic<T>(T x) => null;
    static B Generic(long x) => null;
    static A Tied<T>(T x) => null;
    static B Tied(int x, int y = 0) => null;
    static A Packed<T>(T x) => null;
    static B Packed(params int[] x) => null;
    static A Bound<T>(T x) where T : class => null;
    static B Bound(long x) => null;
    static A Marked(int x, [Optional] int y) => null;
    static B Marked(long x) => null;
    [OverloadResolutionPriority(1)] static A Favoured(long x) => null;
    static B Favoured(int x) => null;
    static A Spanned(params System.ReadOnlySpan<int> x) => null;
    static B Spanned(params int[] x) => null;
    static T Same<T>(T x, T y) => x;
    static T First<T>(params T[] x) => x[0];
    static T Then<T>(T x, T y = default) => x;
    static T Both<T>(T x, System.Func<T> y) => x;

    static void Run(int i, int[] n, string[] s, byte b)
    {
        _ = Rest(1); //: A
        _ = Rest(1L); //: B
        _ = Rest(); //: A
        _ = Rest(n); //: A
        _ = Rest(null); //: A
        _ = Pair(1, 2); //: B
        _ = Pair(1, 2, 3); //: A
        _ = Pair(x: 1); //: A
        _ = Head(1, 2); //: ?
        _ = Things(null); //: A
        _ = Things(s); //: A
        _ = Things(n); //: B
        _ = Things("a"); //: B
        _ = Optional(1); //: B
        _ = Optional(1, 2); //: A
        _ = Narrow(1); //: A
        _ = Either(1); //: ?
        _ = Either(1, 2); //: A
        _ = Named(y: 1); //: B
        _ = Named(x: b); //: A
        _ = Trailing(y: 1, 2); //: B
        _ = Trailing(x: 1, 2); //: A
        _ = Generic(1); //: A
        _ = Generic(1L); //: B
        _ = Generic<long>(1); //: A
        _ = Tied(1); //: ?
        _ = Packed(1); //: ?
        _ = Packed(n); //: B
        _ = Bound(1); //: ?
        _ = Marked(1); //: ?
        _ = Favoured(1); //: ?
        _ = Spanned(1, 2); //: ?
        _ = Same(1, 2); //: int
        _ = Same(1, 2L); //: ?
        _ = Same(b, 2); //: ?
        _ = Same("a", null); //: string
        _ = First(1, 2); //: int
        _ = First(n); //: int
        _ = Then(b); //: byte
        _ = Both(1, () => 2L); //: ?
    }
}

class Box<T>
{
    public A Put(T x) => null;
    public B Put(int x) => null;
    public T Swap<U>(U x) => default;

    public void Nested<U>(Box<U> other, U u)
    {
        _ = new Box<int>().Put(1); //: ?
        _ = new Box<long>().Put(1L); //: A
        _ = new Box<long>().Swap(1); //: long
    }

    public T Again<U>(Box<U> other, U u)
    {
        _ = other.Again<int>(null, 1); //: ?
        return default;
    }
}
