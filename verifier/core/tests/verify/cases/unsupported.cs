using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using SharpProof.Attributes;

public abstract partial class Unsupported
{
    public static int Shared;
    private int shadowed = 1;

    [DoesNotThrow] public static async Task Async() => throw new Exception(); //> UnsupportedCallable
    [DoesNotThrow] public static async void AsyncVoid() { throw new Exception(); } //> UnsupportedCallable
    [DoesNotThrow] public static IEnumerable<int> Iterator() { throw new Exception(); yield break; } //> UnsupportedCallable
    [EnforcePure] public abstract int Abstract(); //> UnsupportedCallable
    [EnforcePure] public int Virtual() => Abstract(); //> EffectSummaryIncomplete
    public virtual int Harmless() => 0;
    [EnforcePure] public int MayBeOverridden() => Harmless(); //> EffectSummaryIncomplete
    private static void Hides() { labelled: Shared++; }
    [EnforcePure] public static void ThroughCallee() => Hides(); //> EffectSummaryIncomplete
    partial void Hook(int x);
    [EnforcePure] public void ErasedHook() => Hook(Shared++); //> EffectSummaryIncomplete

    [EnforcePure] public static int Dynamic(dynamic d) => d + 1; //> UnsupportedBody
    [EnforcePure] public static void Jumps() { goto end; Shared++; end: ; } //> UnsupportedBody
    [ZeroAllocations] public static Func<int> Captures(int x) { if (x > 0 && x < 0) { Func<int> f = () => x; } return null; } //> UnsupportedBody
    [EnforcePure] public void PatternVariable(object o) { switch (0) { case 1: _ = o is int { } shadowed; break; default: shadowed = 2; break; } } //> UnsupportedBody

    public static void Outer()
    {
        [EnforcePure] static int Local() => 1; //> UnsupportedCallable
        Func<int> lambda = () => { Contract.Ensures(Contract.Result<int>() > 0); return 1; }; //> UnsupportedCallable
    }
}

public class Primary(int Shared)
{
    [EnforcePure] public int Captured() => Shared++; //> UnsupportedBody
}

public static class Labels
{
    private const int Shadowed = 1;
    [return: Positive] public static int Local() { start: int Shadowed = -1; return Shadowed; } //> UnsupportedBody
}
