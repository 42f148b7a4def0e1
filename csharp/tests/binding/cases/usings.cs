global using Shared = One.Thing;
global using static One.Everywhere;
namespace One
{
    class Thing { public const int Id = 1; }
    class Both { public const int Id = 1; }
    class Both<T> { public const int Id = 11; }
    static class Everywhere { public const int Global = 5; }
    static class Left { public static int Go(int x) => 0; public const int Value = 1; public class Inner { public const int Id = 7; } private const int Secret = 0; }
    static class Right { public static long Go(long x) => 0; public const long Secret = 2; }
    class Parent { public const int Inherited = 3; }
    class Child : Parent { }
    namespace Deep { class Thing { public const int Id = 3; } }
}
namespace Two { class Thing { public const int Id = 2; } class Only { public const int Id = 22; } }
class Only { public const int Id = 0; }
class Local { public const int Id = 0; }
// ---- file
using One;
using Alias = Two.Thing;
using Space = One.Deep;
using Number = long;
using Numbers = int[];
using Closed = One.Both<int>;
using static One.Left;
using static One.Right;

file class Local { public const int Id = 9; }

class Top
{
    void Run(Number n, Numbers a)
    {
        _ = Thing.Id; //: int = 1
        _ = Alias.Id; //: int = 2
        _ = Space.Thing.Id; //: int = 3
        _ = Space::Thing.Id; //: ?
        _ = global::Two.Thing.Id; //: int = 2
        _ = Shared.Id; //: int = 1
        _ = Global; //: int = 5
        _ = Both.Id; //: int = 1
        _ = Both<int>.Id; //: int = 11
        _ = Closed.Id; //: int = 11
        _ = Value; //: int = 1
        _ = Secret; //: long = 2
        _ = Inner.Id; //: int = 7
        _ = Go(1); //: ?
        _ = Go(1L); //: ?
        _ = Local.Id; //: int = 9
        _ = n; //: long
        _ = a; //: int[]
        _ = Number.MaxValue; //: long = 9223372036854775807
    }
}

namespace Inside
{
    using Two;
    using Alias = Thing;
    using static One.Child;

    class C
    {
        void Run()
        {
            _ = Thing.Id; //: int = 2
            _ = Only.Id; //: int = 22
            _ = Alias.Id; //: int = 1
            _ = Both.Id; //: int = 1
        }
    }
}

namespace One.Deep
{
    class C
    {
        void Run()
        {
            _ = Thing.Id; //: int = 3
            _ = Deep.Thing.Id; //: int = 3
            _ = One.Thing.Id; //: int = 1
        }
    }
}
// ---- file
using Thing = Two.Thing;
namespace One;
class Scoped
{
    void Run()
    {
        _ = Thing.Id; //: int = 1
        _ = Local.Id; //: int = 0
    }
}
