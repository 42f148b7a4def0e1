// One of each construct, in forms that the grammar reads correctly. It need not compile.
extern alias Old;
global using System;
using static System.Math;
using Pair = (int First, int Second);
[assembly: Marker(1, Name = "a")]

using var top = Open();
using (Open()) { }
Run(1);
static int Twice(int value) => value * 2;

namespace Outer.Inner
{
    public delegate T Make<out T>([Marker] int size = 4) where T : class?, new();
    enum Colour : byte { [Marker] Red = 1 << 2, Green, }
    file sealed record Point(int X, int Y) : Shape(X + 1) { public required int Z { get; init; } }
    readonly record struct Size(int Width);
    interface IBox<in T> { T this[int index, params int[] rest] { get; } }
    unsafe ref struct Buffer { fixed byte data[16 * 2]; delegate*<int, void> call; }
    static class Extensions { extension<T>(T[] items) where T : struct { int Size => 1; } }

    [Marker(name: 1), Other<int>]
    abstract partial class Members<[Marker] T>(int seed) : Base<T>(seed), IBox<T> where T : notnull
    {
        const int A = 1, B = 2;
        int[,] grid = { { 1 }, { 2 } };
        (int, string Name)? pair;
        event Action Changed = null;
        event Action Custom { add { } remove => Drop(value); }
        public int Count { [Marker] get => 1; private set { } } = 3;
        Members(scoped ref int a, out nint b) : this(1) { }
        ~Members() { }
        [return: Marker] async Task<int> Wait<U>() where U : unmanaged { return await Next(); }
        ref readonly int IBox<T>.Peek() => ref grid[0, 0];
        public static Members<T> operator >>(Members<T> a, int b) => a;
        public static bool operator <(Members<T> a, Members<T> b) { return true; }
        public static explicit operator checked int(Members<T> a) => 0;

        async void Statements()
        {
            const int limit = 3;
            ref int slot = ref grid[0, 0];
            scoped Span<int> span = stackalloc int[2] { 1, 2 };
            global::System.Collections.Generic.List<int?[]> list = new(), other;
            delegate* unmanaged<ref int, void> pointer = null;
            await using var file = Open();
            await using (var again = Open()) ;
            await foreach (var item in items) continue;
            foreach (var (key, _) in pairs) break;
            for (int i = 0, j = 1; i < j; i++, --j) { }
            for (a = 0, b = 1; ; ) { }
            while (true) goto done;
            do { yield return 1; } while (false);
            if (a) yield break; else throw new Failure();
            switch (a) { case 1: case Point p when p.X > 0: goto default; default: goto case 1; }
            switch (a, b) { }
            try { } catch (Failure e) when (e.Soft) { throw; } catch { } finally { }
            lock (this) checked { unsafe { fixed (int* p = &a) p->x = *p; } }
            var (left, right) = pair;
            [Marker] static async Task Local<V>(in V a, params int[] b) where V : struct, IA { }
            done: return;
        }

        object[] Expressions() => new object[]
        {
            null, true, 'a', "b", @"c", """d""", 1u, 1.5e3f, base.Name, int.MaxValue, default,
            default(T), typeof(List<>), sizeof(int), unchecked(a + 1), (a), (a, name: b), (long)a,
            $"a\n{b,3:x2}{{", $@"{a}", $$"""{{a}}""", a ? b : c, a ?? throw b, a is T, a as T[],
            a?.b.c(), a?[0], a!, a[1..^2], F<int>(name: a, ref b, out var c, in d),
            new T { A = 1, [0] = { 2 } }, new T(1), new int[2][], new[] { 1 }, new { A = 1, b },
            stackalloc[] { 1 }, a with { X = 1 }, [1, .. a], x => x, (x, y) => { },
            static async (int x) => await x, delegate (int x) { }, __makeref(a), __reftype(a),
            __refvalue(a, int),
            a switch
            {
                not null => 0, A and (> 1 or < 0) => 1, Point(1, Y: int y) { Z.W: 2 } p => 2,
                [_, .. int[] rest] => 3, int when b => 4, { } => 5,
            },
            from int x in a join y in b on x equals y into g let z = 1 where z > 0
            orderby x descending, z group x by z into h select h,
        };
    }
}
