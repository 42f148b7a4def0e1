// Overload resolution, target typing and conversions.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Runtime.CompilerServices;

class Base { public virtual string Name(int first, int second) => "base"; }
class Derived : Base { public override string Name(int second, int first) => second + "," + first; }
class Meter { public int Size; public Meter Next; public string Read(long b, long a, int c = 0) => "wide"; }

static class Extensions
{
    public static string Read(this Meter meter, string a, long b) => "extension";
    public static string Kind(this object value) => "object";
    public static string Kind(this long value) => "long";
    public static string Quote(this string value, [CallerArgumentExpression("value")] string text = "") => text;
    public static T Same<T>(this T value) => value;
}

class Probe : Logged
{
    enum Level : byte { None, Low = 1, High = Low | 2 }
    static string Mixed(int a, string b) => "int first";
    static string Mixed(string b, int a) => "string first";
    static string Pick(byte value) => "byte";
    static string Pick(long value) => "long";
    static string Pick(Level value, int extra) => "level";
    static string Format(FormattableString text) => text.Format;
    static string Make(Meter meter) => "meter";
    static string Make(Base other) => "base";
    static string Only(Meter meter) => "only";
    static string Many(params Meter[] meters) => "many" + meters.Length;
    static string Over(Func<int, int> f) => "int";
    static string Over(Func<long, int> f) => "long";
    static string Over(Func<string, int> f, int unused = 0) => "string";
    static string Body(Action action) => "action";
    static string Body(Func<int> function) => "function";
    static T Infer<T>(Func<T> make) => make();
    static string Tree(Expression<Func<int, bool>> tree) => tree.ToString();
    static string Text(object value, [CallerArgumentExpression("value")] string text = "") => text;
    static string Where(int value, [CallerLineNumber] int line = 0, [CallerMemberName] string member = "") => member + line;
    static string Late(object a, object b) => "objects";
    static string Late(string a, int b) => "typed";
    static void Discard() => new Meter();
    static object Boxed() => new Meter();

    static void Calls()
    {
        Say(Mixed(1, "a"));
        Say(new Derived().Name(1, 2) + ((Base)new Derived()).Name(3, 4));
        Say(new Meter().Read("a", 1));
        Say(Pick(1) + Pick(300) + Pick(0, 1) + 1.Kind() + 1L.Kind());
        Say(Make(new Meter()) + Only(new Meter { Size = 1, Next = new() }) + Many(new Meter()));
        Say(Over(x => { int copy = x; return copy.GetHashCode() + Three(x); }));
        Say(Body(() => { Say(1); }) + Body(() => Say(2)));
        Say(Infer(() => { return new Meter(); }).Size);
        dynamic late = "a";
        Say(Late(late, 1));
        if (late is null) late.Member = new object();
        var items = new List<int> { 3, 1, 2 };
        Say(items.Where(item => item > 1).Select((item, at) => item * at).Sum());
        Say((from item in items where item > 1 select item).Count());
        Say(new { items.Count, Size = 1 }.Same().Size);
        Say(string.Join(separator: "-", items));
    }

    static int Three(int n) => 3;

    static void Seen(string name)
    {
        const int limit = 2;
        Say(Tree(n => n == limit && Math.Abs(n) > 1));
        Say(Text(limit + 1) + Text((name)) + name.Quote() + name?.Trim().Quote());
        if (name != null) Say(name.Quote());
        Say(Pair(
            Where(limit),
            limit));
        Say(nameof(limit) + nameof(Math.Abs) + nameof(Meter));
        Say(Format($"{limit}") + $"{Math.Abs(limit),3}|{name.Same()}");
        Say(string.Create(null, $"{limit}" + $"{name}"));
    }

    static void Targets(bool flag)
    {
        long wide = flag ? 1 : 2;
        double? some = flag ? 1 : null;
        object box = 1, other = box;
        IEnumerable<int> sequence = new int[] { 1 };
        int[] numbers = { 1, 2 };
        Span<int> span = stackalloc int[2];
        span = [1, 2];
        if (flag) span = [3, 4];
        Func<int> function = () => 1;
        var natural = () => 2;
        (int Low, long High) pair = (1, 2);
        var named = (pair.Low, flag);
        Meter meter = new();
        Level? level = new();
        int self = (self = 1) + 1;
        foreach (long number in numbers) Say(Pick(number));
        foreach (var number in sequence) Say(number);
        _ = new Meter();
        Discard();
        Say(Pick(wide) + some + (box == other) + span[0] + function() + natural() + named.Low + named.flag + meter.Size + level + self + Boxed().Kind());
        Say(Pair(-2147483648, Level.High).Length + (-2147483648).GetType().Name);
    }

    public static string Run()
    {
        Calls();
        Seen(" a");
        Targets(true);
        return Said();
    }
}
