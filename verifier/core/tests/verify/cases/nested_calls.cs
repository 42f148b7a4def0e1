#define TRACE
using System;
using System.Diagnostics;
using System.Linq;
using System.Linq.Expressions;
using SharpProof.Attributes;
using Tree = System.Linq.Expressions.Expression<System.Func<int>>;

public delegate int Getter();

public class Nested
{
    private static int Need([Positive] int x) => x;
    private static void Run(Func<int> function) { }
    private static void Quote(Expression<Func<int>> tree) { }
    private static void Either<T>(T value) { }

    public static Getter Field = () => Need(0); //> UnsupportedBody SP0027
    public static Func<int> Returned() => () => Need(0); //> UnsupportedBody SP0027
    public static void Local() { Func<int> f = () => Need(0); } //> UnsupportedBody SP0027
    public static void Inferred() { var f = () => Need(0); } //> UnsupportedBody SP0027
    public static void Assigned() { Func<int> f; f = () => Need(0); Field = () => Need(1); } //> UnsupportedBody Proven SP0027
    public static void Passed() => Run(() => Need(0)); //> UnsupportedBody SP0027
    public static object Cast() => (Func<int>)(() => Need(0)); //> UnsupportedBody SP0027
    public static object WithBlock(int[] items) => items.Select(_ => { return Need(0); }); //> UnsupportedBody SP0027
    public static void Anonymous() => Run(delegate { return Need(0); }); //> UnsupportedBody SP0027
    public static void LocalFunction() { int Inner() => Need(0); } //> UnsupportedBody SP0027

    public static void QuotedLocal() { Expression<Func<int>> tree = () => Need(0); }
    public static void QuotedArgument() => Quote(() => Need(0));
    public static Tree QuotedByAlias() => () => Need(0);
    public static Expression<Func<Func<int>>> DelegateInTree() => () => (Func<int>)(() => Need(0));
    public static Func<Tree> TreeInDelegate() => () => () => Need(0); //> UnsupportedBody
    public static void MayBeQuoted() => Either<Tree>(() => Need(0)); //> UnsupportedBody
    public static object UnseenCallee(IQueryable<int> items) => items.Select(_ => Need(0)); //> UnsupportedBody

    public static void FixedLocal() { Run(() => { int x = 0; return Need(x); }); } //> UnsupportedBody SP0027
    public static void FixedCapture() { int x = 1; Run(() => Need(x)); } //> Proven
    public static void ChangedCapture() { int x = 1; Run(() => Need(x)); x = 0; } //> UnsupportedBody
    public static void ChangedByReference() { int x = 0; int.TryParse("1", out x); Need(x); } //> UnsupportedBody
    public static void ChangedByStep() { int x = 1; Run(() => Need(x)); (x!)--; } //> UnsupportedBody
    public static void ChangedByAlias() { int x = 1; ref int y = ref x; y = 0; Need(x); } //> UnsupportedBody
    public static void ChangedInTuple() { int x = 1, y; (x, y) = (0, 0); Need(x); } //> UnsupportedBody

    public static void NeverTaken() => Run(() => { int x = 0; if (x > 0) Need(x); return 0; }); //> UnsupportedBody
    public static void LeavesFirst() { int x = 0; labelled: { if (x < 1) return; Need(x); } } //> UnsupportedBody
    public static void ShortCircuit() => Run(() => false && Need(0) > 0 ? 1 : 0); //> UnsupportedBody

    public static void Dropped() { Debug.Assert(Need(0) > 0); } //> UnsupportedBody
    public static void Kept() { Trace.Assert(Need(0) > 0); } //> UnsupportedBody SP0027
    public static void NeverConditional() { Console.WriteLine(Need(0)); } //> UnsupportedBody SP0027
    public static void HasAResult() { _ = Math.BigMul(Need(0), 1); } //> UnsupportedBody SP0027
}

public class Meters
{
    public int this[[Positive] int at] => at;
    public static Meters operator +(Meters left, [NotNull] Meters right) => left;
    public static implicit operator Meters([Positive] int length) => new Meters();
    public Meters GetEnumerator() { Contract.Requires(Current > 0); return this; }
    public bool MoveNext() => false;
    public int Current => 1;
}

public class Grid { public int this[int at] => at; public int this[string name] { get => 0; set { Contract.Requires(value > 0); } } }

public delegate void Sink([Positive] int x);
public class Bag : System.Collections.IEnumerable
{
    public void Add([Positive] int x) { }
    public System.Collections.IEnumerator GetEnumerator() => null;
}

public static class Unwritten
{
    public static void Delegates(Sink sink) { sink(0); sink.Invoke(0); } //> UnsupportedExpression UnsupportedExpression
    public static void Collection() { Bag bag = [0]; int[] items = [0]; } //> UnsupportedExpression
    public static int Indexer(Meters meters) => meters[at: 0]; //> UnsupportedExpression
    public static void IndexSetter(Grid grid) { (grid["a"], _) = (0, 0); } //> UnsupportedExpression
    public static void OtherIndexers(Grid grid, int[] items, string text) { _ = grid[0]; _ = items[0]; _ = text[0]; }
    public static Meters Operator(Meters meters) => meters + null; //> UnsupportedExpression
    public static void Compound(Meters meters) { meters += null; } //> UnsupportedExpression
    public static double OtherOperands(double x) => x + 1;
    public static Meters Conversion() => 0; //> UnsupportedExpression
    public static void Enumerates(Meters meters) { foreach (int each in meters) { } } //> Proven UnsupportedExpression
    public static void OtherCollection(int[] items) { foreach (int each in items) { } }
}
