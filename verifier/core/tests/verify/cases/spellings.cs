using System;
using System.Collections;
using System.Collections.Generic;
using SharpProof.Attributes;
using static System.Math;
using static SharpProof.Attributes.Contract;
using Clauses = SharpProof.Attributes.Contract;
using Total = SharpProof.Attributes.DoesNotThrowAttribute;
using Crate = Box;

// However a claim is spelled, and wherever it stands, it gets a result.
public class Failure : Exception
{
    public static int Bare(int x) { Requires(x > 0); Ensures(Result<int>() > 0); return x; } //> Proven
    public static int Aliased(int x) { Clauses.Ensures(Clauses.Result<int>() > 0); return x; } //> Refuted

    public static void Nested()
    {
        void Local(int x) { Clauses.Ensures(x > 0); } //> UnsupportedCallable
        void BareLocal(int x) { Ensures(x > 0); } //> UnsupportedCallable
        [Total] void Marked() { } //> UnsupportedCallable
    }
}

public class OwnWord
{
    private static void Ensures(bool condition) { }
    public static void NoClaim(int x) { Ensures(x > 0); }
}

public class Box : IEnumerable
{
    public Box([Positive] int size = 0) { }
    public virtual int Limit { get => 0; set { Requires(value >= 0); } }
    public void Add([Positive] int item) { }
    public IEnumerator GetEnumerator() => null!;
}

public class Plain : Box { } //> UnsupportedExpression
public class Reader : Box { public Reader() : base(1) { } public override int Limit => 1; } //> Proven
public class Shelf { public Box Box = null!; public int Limit; }

public static class Setters
{
    public static void OfUnknownType(LinkedList<Box> all) { foreach (var box in all) box.Limit = -1; } //> UnsupportedExpression
    public static void Conditional(Box? box) { box?.Limit = -1; } //> UnsupportedExpression
    public static void InTuple(Box box, int x) { (box.Limit, x) = (-1, 0); } //> UnsupportedExpression
    public static void Inherited(Reader reader) { reader.Limit = -1; } //> UnsupportedExpression
    public static object NestedInitializer() => new Shelf { Box = { Limit = -1 } }; //> UnsupportedExpression
    public static object Elements() => new Box(1) { 0 }; //> Proven Refuted SP0027
    public static object ByAlias(dynamic size) => new Crate(size); //> UnsupportedExpression
    public static int OtherMeaning(Shelf shelf, Box box) { int Limit; Limit = box.Limit; return shelf.Limit = Limit; }
}

public static class Extensions
{
    extension(Box box) { public void Fill(int count) { Requires(count > 0); } }
    public static void Uses(Box box) => box.Fill(0); //> UnsupportedExpression
}
