using System;
using System.IO;
using System.Runtime.InteropServices;
using SharpProof.Attributes;
using static SharpProof.Attributes.SharpProofEffect;

[SharpProofTrusted("Compared with the C source.")]
public static partial class Native
{
    [DllImport("c"), EffectContract(None, Complete = true, IsDeterministic = true)] public static extern int Hash(int x); //> Proven
    [DllImport("c"), EffectContract(None, Complete = true)] public static extern int Varies(); //> Proven
    [DllImport("c"), EffectContract(None, IsDeterministic = true)] public static extern int Incomplete(); //> UnsupportedCallable
    [DllImport("c")] public static extern int NoContract();
    [EffectContract(None, Complete = true)] public static object BodyDecides() => new object(); //> Refuted
    [DllImport("c"), DoesNotThrow, EffectContract(None, Complete = true)] public static extern int Root([Positive] int x); //> Proven Proven
}

public static partial class Native
{
    [DllImport("c"), EffectContract(ReadsAmbientState | UsesNativeCode, Complete = true, IsDeterministic = true)] public static extern int Ticks(); //> Proven
    [DllImport("c"), EffectContract(WritesAmbientState, Complete = true, IsDeterministic = true)] public static extern void Beep(); //> Proven
    [DllImport("c"), EffectContract(WritesArgumentState, Complete = true, IsDeterministic = true)] public static extern void Fill(int[] items); //> Proven
    [DllImport("c"), EffectContract(Throws, ThrownExceptions = [typeof(ArgumentException)], Complete = true)] public static extern void Check(); //> Proven
    [DllImport("c"), EffectContract(Throws, ThrownExceptions = [typeof(IOException)], Complete = true)] public static extern void Open(); //> Proven
}

public static class Untrusted
{
    [DllImport("c"), EffectContract(None, Complete = true)] public static extern int Declared(); //> UnsupportedCallable
    [DllImport("c"), SharpProofSuppress("Adds no fact."), EffectContract(None, Complete = true)] public static extern int Suppressed(); //> UnsupportedCallable
    [DllImport("c"), SharpProofTrusted(""), EffectContract(None, Complete = true)] public static extern int NoReason(); //> UnsupportedCallable SP0024
}

public interface IPort
{
    const string Why = "Every driver was read.";
    [SharpProofTrusted(Why), EffectContract(None, Complete = true)] int ByConstant(); //> Proven
}

public static class Callers
{
    public static int Count;

    [EnforcePure, ZeroAllocations, DoesNotThrow] public static int Uses(int x) => Native.Hash(x); //> Proven Proven Proven
    [EnforcePure] public static int NotDeterministic() => Native.Varies(); //> EffectSummaryIncomplete
    [EffectContract(None, IsDeterministic = true)] public static int ClaimsToBe() => Native.Varies(); //> EffectSummaryIncomplete
    [EffectContract(None)] public static int DoesNotClaimToBe() => Native.Varies(); //> Proven
    [DoesNotThrow] public static int UsesIncomplete() => Native.Incomplete(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static int UsesBareTrust() => Native.NoContract(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static int UsesUntrusted() => Untrusted.Declared(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static int MayBeAnyDriver([NotNull] IPort port) => port.ByConstant(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static int KeepsPrecondition() => Native.Root(1); //> Proven Proven
    [DoesNotThrow] public static int BreaksPrecondition(int x) => Native.Root(x); //> EffectSummaryIncomplete Refuted

    [AllowedCapabilities(SharpProofCapability.NativeInterop)] public static int Allowed() => Native.Ticks(); //> Proven
    [AllowedCapabilities(SharpProofCapability.Clock)] public static int NotAllowed() => Native.Ticks(); //> EffectSummaryIncomplete
    [EnforcePure] public static void Ambient() => Native.Beep(); //> EffectSummaryIncomplete
    [EffectContract(WritesArgumentState)] public static void Wraps(int[] items) => Native.Fill(items); //> Proven
    [EffectContract(ReadsArgumentState)] public static void WrapsBadly(int[] items) => Native.Fill(items); //> EffectSummaryIncomplete
    [AllowedExceptions(typeof(SystemException))] public static void Listed() => Native.Check(); //> Proven
    [AllowedExceptions(typeof(ArgumentNullException))] public static void Narrower() => Native.Check(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static void UnseenException() => Native.Open(); //> EffectSummaryIncomplete

    public static void KeepsMemory() { Contract.Ensures(Count == 1); Count = 1; Native.Beep(); } //> Proven
    public static void MayChangeMemory(int[] items) { Contract.Ensures(items[0] == 1); items[0] = 1; Native.Fill(items); } //> CounterexampleNotReplayable
    [return: Positive] public static int MayNeverReturn() { Native.Hash(0); return 0; } //> CounterexampleNotReplayable
}
