class A { }
class B { }
class Item { public const int Id = 0; }
class Base
{
    public class Item { public const int Id = 1; }
    private class Secret { public const int Id = 1; }
    protected static A Shared(long x) => null;
}
class Secret { public const int Id = 0; }
interface IHolder { class Item { public const int Id = 5; } const int Limit = 5; }
interface IHeir : IHolder
{
    void Run()
    {
        _ = Item.Id; //: int = 5
    }
}
class Implementer : IHolder
{
    void Run()
    {
        _ = Item.Id; //: int = 0
    }
}

partial class Outer
{
    static B Shared(int x) => null;
    static A Far(int x) => null;
    static A Called() => null;
    const int Limit = 1;

    class Inner : Base
    {
        static B Far(long x) => null;
        int Called;

        void Run<A>(A a)
        {
            _ = Item.Id; //: int = 1
            _ = Secret.Id; //: int = 0
            _ = Shared(1); //: A
            _ = Far(1); //: B
            _ = Called(); //: ?
            _ = Limit; //: int = 1
            _ = Later; //: long = 2
            _ = a; //: A
        }
    }

    private static partial int Split(int first);
    partial int Halved { get; }
    public partial Outer(int first);
}

class Generic<T>
{
    public T Value;
    public class Part<U> { public T Outer; public U Own; }
    public class Closed : Generic<long> { public class Leaf : Closed { public T Mine; } }
}

class Color { public static A Red; public B Shade; public static A Mix(int x) => null; public B Mix(long x) => null; }
enum Size { Small = 4 }

class Painter
{
    Color Color;
    Size Size { get; }
    int Item;

    void Run(Generic<int>.Part<byte> p, Generic<int>.Closed.Leaf l)
    {
        _ = Color.Red; //: A
        _ = Color.Shade; //: B
        _ = Color.Mix(1); //: ?
        _ = Color.Mix(1L); //: ?
        _ = Size.Small; //: Size = 4
        _ = (Color).Shade; //: B
        _ = Item; //: int
        _ = new Item(); //: Item
        _ = p.Outer; //: int
        _ = p.Own; //: byte
        _ = l.Value; //: long
        _ = l.Mine; //: int
    }

    static void Static()
    {
        _ = Color.Red; //: ?
        _ = Size.Small; //: ?
    }
}
// ---- file
using Wide = long;
partial class Outer
{
    const Wide Later = Limit + 1;
    private static partial int Split(int second) => second;
    partial int Halved => 1;
    public partial Outer(int second) { }

    void Run()
    {
        _ = Split(1); //: int
        _ = Split(first: 1); //: int
        _ = Halved; //: int
        _ = new Outer(1); //: Outer
    }
}
