using System;
using System.Collections.Generic;
using System.Linq;
using SharpProof.Attributes;

public static class Library
{
    [return: InRange(0, int.MaxValue)] public static int AbsIsNotNegative(int x) => Math.Abs(x); //> Proven
    [return: Positive] public static int AbsOfZero(int x) => Math.Abs(x); //> Refuted
    [return: Positive] public static int AbsOnAnotherPath(int x, bool b) => b ? Math.Abs(x) : 0; //> Refuted
    [EnforcePure, ZeroAllocations, DoesNotThrow] public static int AbsEffects(int x) => Math.Abs(x); //> Proven Proven Refuted
    [AllowedExceptions(typeof(OverflowException))] public static int AbsOverflows(int x) => Math.Abs(x); //> Proven
    [AllowedExceptions(typeof(ArithmeticException))] public static int OverflowIsArithmetic(int a, int b) => a / b; //> Proven
    [EnforcePure] public static long OtherOverload(long x) => Math.Abs(x); //> Proven
    [EnforcePure] public static int NarrowerOverload(short x) => Math.Abs(x); //> EffectSummaryIncomplete

    [return: NotNull] public static string Concat(string a, string b) => string.Concat(a, b); //> Proven
    [EnforcePure, ZeroAllocations, DoesNotThrow] public static string Plus(string a, string b) => a + b; //> Proven EffectSummaryIncomplete Proven
    [EnforcePure, ZeroAllocations, DoesNotThrow] public static int Length(string s) => s.Length; //> Proven Proven Refuted

    public static int[] NoItems() { Contract.Ensures(Contract.Result<int[]>().Length == 0); return Array.Empty<int>(); } //> Proven
    [EnforcePure, ZeroAllocations, DoesNotThrow] public static int[] EmptyArray() => Array.Empty<int>(); //> EffectSummaryIncomplete EffectSummaryIncomplete Proven
    [return: NotNull] public static IEnumerable<int> NoSequence() => Enumerable.Empty<int>(); //> Proven
    [AllowedCapabilities(SharpProofCapability.None), DoesNotThrow] public static IEnumerable<int> EmptySequence() => Enumerable.Empty<int>(); //> EffectSummaryIncomplete Proven

    [EnforcePure, ZeroAllocations, DoesNotThrow] public static void Add([NotNull] List<int> list) => list.Add(1); //> Refuted EffectSummaryIncomplete Proven
    [AllowedCapabilities(SharpProofCapability.None)] public static void AddNeedsNoCapability(List<int> list) => list.Add(1); //> Proven

    [EnforcePure, ZeroAllocations, DoesNotThrow] public static object NewObject() => new object(); //> Proven Refuted Proven
    [EnforcePure, DoesNotThrow] public static Exception Plain(bool b) => b ? new Exception() : new Exception("a"); //> Proven Proven
    [EnforcePure, DoesNotThrow] public static Exception Invalid(bool b) => b ? new InvalidOperationException() : new InvalidOperationException("a"); //> Proven Proven
    [EnforcePure] public static string Unspecified([NotNull] object o) => o.ToString(); //> EffectSummaryIncomplete
}
