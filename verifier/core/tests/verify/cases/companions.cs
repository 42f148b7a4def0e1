#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using SharpProof.Attributes;

public interface IScale
{
    int Weigh(int grams);
    string? Label(string text);
    void Log(Stream sink, int level);
}

[ContractFor(typeof(IScale))]
public static class ScaleContracts
{
    public static int Weigh(IScale scale, int load)
    {
        Contract.Requires(IsLoad(load));
        Contract.Ensures(Contract.Result<int>() >= 0); //> UnsupportedCallable
        return -1;
    }

    public static string? Label(IScale scale, [NotNull] string text) => null;
    public static void Log(IScale scale, System.IO.Stream sink, int level) { Contract.Requires(level < 9); }
    private static bool IsLoad(int load) => load > 0;
}

public sealed class Tank
{
    public int Level;
    public int Fill(int amount) { Level += amount; return Level; }
    public int Fill(long amount) => 0;
    public static int Half(int whole) => whole / 2;
    public int Own(int x) { Contract.Requires(x > 5); return x; }
    public int Late(int x) { x++; Contract.Requires(x > 100); return x; } //> SP0024
    [return: Positive] public int Closed([InRange(0, 9)] int x) => x; //> Proven
    [DoesNotThrow] public static int Divide(int x) => 1 / x; //> Proven
}

[ContractFor(typeof(Tank))]
public static class TankContracts
{
    public static int Fill(Tank tank, int amount)
    {
        Contract.Requires(amount > 0);
        Contract.Ensures(tank.Level == Contract.Old(tank.Level) + amount); //> Proven
        Contract.Ensures(Contract.Result<int>() > 0); //> Refuted
        return 1;
    }

    public static int Fill(Tank tank, long amount) { Contract.Requires(amount < 0); return 0; }
    public static int Half(int whole) { Contract.Assume(whole > 1); Contract.Ensures(Contract.Result<int>() > 0); return 0; } //> Proven
    public static int Own(Tank tank, int x) { Contract.Requires(x > 50); Contract.Ensures(false); return 0; }
    public static int Late(Tank tank, int x) { Contract.Requires(x > 0); return 0; }
    public static int Closed(Tank tank, int x) { Contract.Requires(x != 0); return 0; }
    public static int Divide(int x) { Contract.Requires(x > 0); return 0; }
}

public class Shelf<T> where T : class, IDisposable, new()
{
    public int Put<U>(T item, U[] others, int slot) where U : T => slot;
}

[ContractFor(typeof(Shelf<>))]
public static class ShelfContracts<V> where V : class, System.IDisposable, new()
{
    public static int Put<W>(Shelf<V> shelf, V item, W[] others, int slot) where W : V
    {
        Contract.Requires(slot > 0);
        Contract.Ensures(Contract.Result<int>() > 0); //> Proven
        return 0;
    }
}

public class Cell<T> { public T Get(T value) => value; }

[ContractFor(typeof(Cell<int>))]
public static class OneInstantiation
{
    public static int Get(Cell<int> cell, int value) { Contract.Ensures(Contract.Result<int>() == value); return 0; } //> UnsupportedContract
}

[ContractFor(typeof(TextWriter))]
public static class OfUnseenType
{
    public static void WriteLine(TextWriter writer, int value) { Contract.Requires(value > 0); }
}

[ContractFor(typeof(Math))]
public static class OfLibraryType { public static int Abs(int x) { Contract.Requires(x > 0); return 0; } }

public partial class Split
{
    public partial int Get(int x);
    public partial int Get(int x) { Contract.Requires(x > 0); return x; }
}

public static class Mixed
{
    public static int Throws(int x) => 1 / x;
    public static int Negates(int x) { Contract.Requires(x > 0); return -x; }
    public static int Keeps(int x) { Contract.Ensures(Contract.Result<int>() > 0); return x; } //> Proven
}

[ContractFor(typeof(Mixed))]
public static class MixedContracts
{
    [DoesNotThrow] public static int Throws(int x) => 0; //> UnsupportedContract
    [return: Positive] public static int Negates(int x) => 1; //> Refuted
    public static int Keeps([Positive] int x) => Callers.Need(x); //> Proven
}

public static class Callers
{
    public static int ThroughInterface(IScale scale) => scale.Weigh(0); //> Refuted SP0027
    public static int Kept(IScale scale) => scale.Weigh(1); //> Proven
    public static string? ByAttribute(IScale scale) => scale.Label(null!); //> Refuted SP0027
    public static int ByOverload(Tank tank) => tank.Fill(1) + tank.Fill(1L); //> Proven Refuted SP0027
    public static int OwnClausesWin(Tank tank) => tank.Own(6); //> Proven
    public static int MisplacedClauseLoses(Tank tank) => tank.Late(1); //> Proven
    public static int AttributeStays(Tank tank) => tank.Closed(10); //> Refuted SP0027
    public static int OfLibrary() => Math.Abs(-1); //> UnsupportedExpression
    public static int OfPartial(Split split) => split.Get(0); //> UnsupportedExpression
    public static int Need([Positive] int x) => x;
    public static void Unseen(TextWriter writer) => writer.WriteLine(0); //> UnsupportedExpression
}
