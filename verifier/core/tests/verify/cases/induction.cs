using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

// Each claim that an invariant or a contract proves has a twin that is false too late to be run.
public class Node { public int Value; public Node Next; }

public static class Induction
{
    [DoesNotThrow] public static void Up([NotNull] int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 0; } //> Proven
    [DoesNotThrow] public static void Down([NotNull] int[] a) { for (int i = a.Length - 1; i >= 0; i--) a[i] = 0; } //> Proven
    [DoesNotThrow] public static void Sorts([NotNull] int[] a) { for (int i = 1; i < a.Length; i++) for (int j = i; j > 0 && a[j - 1] > a[j]; j--) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; } } //> Proven
    [DoesNotThrow] public static int Searches([NotNull] int[] a, int x) { int low = 0, high = a.Length - 1; while (low <= high) { int mid = low + (high - low) / 2; if (a[mid] == x) return mid; if (a[mid] < x) low = mid + 1; else high = mid - 1; } return -1; } //> Proven
    [DoesNotThrow] public static void InATry([NotNull] int[] a) { for (int i = 0; i < a.Length; i++) { try { a[i] /= a[i]; } catch (ArithmeticException) { } } } //> Proven

    [return: InRange(0, int.MaxValue)] public static int Counts(int n) { int i = 0; while (i < n) i++; return i; } //> Proven
    [return: InRange(0, int.MaxValue)] public static int Wraps(int n) { int i = 0; while (i != n) i++; return i; } //> CounterexampleNotReplayable
    public static int Moves(int a, int b) { Ensures(Result<int>() == Old(a) + Old(b)); while (a != 0) { a--; b++; } return b; } //> Proven
    public static int Spills(int a, int b) { Ensures(Result<int>() == Old(a) + Old(b)); int n = 0; while (a != 0) { a--; b++; if (++n == 9_000_000) b++; } return b; } //> CounterexampleNotReplayable
    [return: InRange(0, int.MaxValue)] public static int FalseAtEntry(int n) { int i = Hash(n) == 77 ? -1 : 0; while (i < n && i >= 0) i++; return i; } //> CounterexampleNotReplayable
    private static int Hash(int n) { int h = 0; for (int i = 0; i < 900_000; i++) h = h * 31 + n; return h; }

    [EnforcePure, DoesNotThrow] public static Node Builds(int n) { var last = new Node(); for (int i = 0; i < n; i++) { last.Value = i; last = new Node { Next = last }; } return last; } //> Proven Proven
    [EnforcePure] public static void Strays(Node old, int n) { var last = new Node(); for (int i = 0; i < n; i++) { last.Value = i; last = i == 9_000_000 ? old : new Node(); } } //> EffectContractNotEstablished
    private static int Late(int n) { for (int i = 0; i < 900_000; i++) { } return n; }
    [DoesNotThrow] public static void NullAtEntry(int n) { var last = Late(n) == 77 ? null : new Node(); for (int i = 0; i < n; i++) { last.Value = i; last = new Node(); } } //> EffectContractNotEstablished
    [DoesNotThrow] public static void NullIsHandedOn(int n) { Node last = new Node(), next = new Node(); for (int i = 0; i < n; i++) { last.Value = i; last = next; next = i == 9_000_000 ? null : new Node(); } } //> EffectContractNotEstablished

    [return: InRange(0, 100)] public static int Depth([InRange(0, 100)] int n) { Ensures(Result<int>() == Old(n)); return n == 0 ? 0 : Depth(n - 1) + 1; } //> Proven Proven Proven
    [return: Positive] public static int Lies(int n) => n == 9_000_000 ? Hash(n) : n > 9_000_000 ? 1 : Lies(n + 1); //> CounterexampleNotReplayable
    [return: Positive] public static int Believes(int n) => Lies(n); //> CounterexampleNotReplayable
    [return: Positive] public static int Repeats(int n) => Believes(n); //> CounterexampleNotReplayable
    [return: Positive] public static int Even(uint n) => n == 0 ? 1 : Odd(n - 1); //> Proven
    [return: Positive] public static int Odd(uint n) => n == 0 ? 2 : Even(n - 1); //> Proven
    [return: Positive] private static int Needs([Positive] int n) => n < 5000 ? n : Needs(n - 1); //> Proven Proven
    [return: Positive] public static int BreaksItsPrecondition(int n) => Needs(Hash(n)); //> CounterexampleNotReplayable CounterexampleNotReplayable
    [DoesNotThrow] public static uint Divisor(uint a, uint b) => b == 0 ? a : Divisor(b, a % b); //> Proven
    [DoesNotThrow] public static int LeavesItsDomain([Positive] int n) => 1 / n + (n == 9_000_000 ? 0 : LeavesItsDomain(n == 8_000_000 && Hash(n) == 3 ? 0 : 9_000_000)); //> EffectSummaryIncomplete CounterexampleNotReplayable
    [AllowedExceptions(typeof(FormatException))] public static void CatchesItsOwn(int n) { if (Late(n) == 77) throw new FormatException(); if (n != 76) return; try { CatchesItsOwn(77); } catch (FormatException) { throw new ArgumentException(); } } //> EffectSummaryIncomplete
}
