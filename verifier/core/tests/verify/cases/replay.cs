// What the interpreter must see, and must not, before a claim is Refuted.
using System;
using System.Collections.Generic;
using SharpProof.Attributes;

public class Cell { public int Value; public Cell Next; }

public static class Shared { public static int Count; }

// Its constructor sees statics of which nothing is known, so it may well return.
public static class Wary
{
    static Wary() { if (Shared.Count == 0) throw new Exception(); }
    [return: Positive] public static int Runs() => 0; //> Refuted
}

public class Replays
{
    private readonly int[] slots = new int[4];
    private static readonly int[] table = new int[3];

    private static int Need([Positive] int x) => x;
    private static int Passes(int x) => Need(x); //> Refuted
    private static bool Allocates() => new Cell() != null;
    private static bool UsesItsOwn() { var cell = new Cell(); cell.Value = 1; return cell.Value == 1; }

    // A clause is erased, so what it does is no effect of the method.
    [ZeroAllocations] public int ClauseAllocates(int n) { Contract.Requires(Allocates()); return Thousand(n) == 1007 ? new Cell().Value : 0; } //> EffectContractNotEstablished
    [EnforcePure] public int ClauseReads(int n) { Contract.Requires(Shared.Count == 0); return Thousand(n) == 1007 ? Shared.Count : 0; } //> EffectContractNotEstablished
    [return: Positive] public int ClauseWritesItsOwn() { Contract.Requires(UsesItsOwn()); return 0; } //> Refuted
    private static int Thousand(int n) { int i = 0, bits = 0; while (i < 1000) bits ^= ++i; return bits; }

    // A clause that throws admits no input, and is not a clause that could not be run.
    [return: Positive] public int NotAdmitted(int n) { Contract.Requires(10 / (Thousand(n) - 1000) == 1); return 0; } //> CounterexampleNotReplayable

    [return: Positive] public int StoresExactly(Cell cell) { var cells = new Cell[1]; cells[0] = cell; return 0; } //> Refuted
    [return: Positive] public int StoresItsOwn() { var cells = new Cell[1]; cells[0] = new Cell(); return 0; } //> Refuted
    [return: Positive] public int StoresNull() { object[] items = new string[1]; items[0] = null; return 0; } //> Refuted
    [return: Positive] public int MayNotFit() { object[] items = new string[1]; items[0] = new object(); return 0; } //> CounterexampleNotReplayable

    // Only the outermost function's calls are its claims.
    public int CallsThroughAnother() => Passes(0) + Need(1); //> Proven
    public int Recurses(int n) => n == 0 ? Recurses(-5) : n > 0 ? Need(n) : 0; //> Proven
    public int WorstRound() { int sum = 0; for (int i = 0; i < 2; i++) sum += Need(i); return sum; } //> Refuted

    [return: Positive] public int Concatenates(string s) { _ = s + s; return 0; } //> Refuted
    [return: Positive] public int MayDoAnything() { _ = Array.Empty<int>(); return 0; } //> CounterexampleNotReplayable
    [return: Positive] public int ChangesAList([NotNull] List<int> list) { list.Add(1); return 0; } //> Refuted
    [return: Positive] public int MakesAnException() { _ = new Exception(); return 0; } //> Refuted

    // An array that a field has always held existed at entry, and its elements are unknown.
    [return: Positive] public int HiddenElement() => table[0]; //> CounterexampleNotReplayable
    [return: Positive] public int WrittenElement() { slots[0] = 0; return slots[0]; } //> Refuted
    [return: Positive] public int WrittenStaticElement() { table[1] = 0; return table[1]; } //> Refuted
    [return: InRange(0, 3)] public int HiddenLength() => slots.Length; //> Refuted
    [EnforcePure] public void WritesHidden() => slots[0] = 1; //> Refuted
    [EnforcePure] public int WritesAfterMaking(Cell old) { var cell = new Cell(); cell.Value = 1; return Thousand(0) == 1007 ? old.Value++ : 0; } //> EffectContractNotEstablished
    [return: Positive] public int FreshField() => new Cell().Next == null ? 0 : 1; //> Refuted
    [return: Positive] public int FreshBesideOld([NotNull] Cell old) => Secret.Blank().Get(); //> Refuted
    [return: Positive] public int OldSecret([NotNull] Secret old) => old.Get(); //> CounterexampleNotReplayable

    [return: Positive] public int LiteralsDiffer() => (object)"a" == (object)"b" ? 1 : 0; //> Refuted
    [return: Positive] public int Complements(int x) => ~x; //> Refuted
    [return: Positive] public int BothFalse(bool p, bool q) => (p | q) ? 1 : 0; //> Refuted
    [return: Positive] public int BothTrue(bool p, bool q) => (p & q) ? 0 : 1; //> Refuted
}

public class Secret
{
    private int value;
    public Secret(int value) => this.value = value > 0 ? value : 1;
    private Secret() { }
    public static Secret Blank() => new Secret();
    public int Get() => value;
    public void Raise() => value++;
}
