using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.SharpProofEffect;

public class Node
{
    public static Node Shared;
    public static int Count;
    public int Value;
    public int[] Items;
    public Node Next;
    private readonly int[] cache = new int[4];

    [EffectContract(None, Complete = true)] public int Computes(int x) => x + 1; //> Proven
    [EffectContract(None)] public static object IncompleteIsABoundToo() => new object(); //> Refuted
    [EffectContract(None, PreconditionFree = true)] public static void HasOne([Positive] int x) { } //> EffectContractNotEstablished
    [EffectContract(Allocates)] public static int OwnObjects() { var made = new int[1]; made[0] = 1; return made[0]; } //> Proven

    [EffectContract(ReadsReceiverState)] public int Reads() => Value; //> Proven
    [EffectContract(WritesReceiverState)] public void WritingIsNotReading() => Value++; //> Refuted
    [EffectContract(ReadsReceiverState)] public void ReadingIsNotWriting() => Value++; //> Refuted
    [EffectContract(ReadsArgumentState)] public int NotItsArgument(Node other) => Value; //> Refuted
    [EffectContract(ReadsReceiverState | WritesArgumentState)] public void CopiesTo([NotNull] Node other) => other.Value = Value; //> Proven
    [EffectContract(ReadsReceiverState | WritesReceiverState)] public void NotItsReceiver([NotNull] Node other) => other.Value = Value; //> Refuted
    [EffectContract(WritesArgumentState)] public static void Stores([NotNull] int[] items) { Contract.Requires(items.Length > 0); items[0] = 1; } //> Proven
    [EffectContract(None)] public static int Length([NotNull] string text) => text.Length; //> EffectContractNotEstablished
    [EffectContract(ReadsReceiverState)] public void HiddenArray() => cache[0] = 1; //> Refuted

    [EffectContract(ReadsReceiverState | WritesReceiverState)] public void Deep(Node other) { if (Next != null) Next.Value = 1; } //> Proven
    [EffectContract(ReadsArgumentState | WritesReceiverState)] public void DeepInArgument([NotNull] Node other) { if (other.Next != null) other.Next.Value = 1; } //> Refuted
    [EffectContract(WritesReceiverState)] public void Chooses([NotNull] Node other, bool mine) => (mine ? this : other).Value = 1; //> Refuted
    [EffectContract(WritesReceiverState)] public void ChoosesWell([NotNull] Node other, bool mine) { Contract.Requires(mine); (mine ? this : other).Value = 1; } //> Proven
    [EffectContract(ReadsReceiverState | WritesReceiverState)] public void Adopts([NotNull] Node other) { Next = other; Next.Value = 1; } //> EffectContractNotEstablished
    private void Reset() => Value = 0;
    [EffectContract(WritesArgumentState)] public void CalleesReceiver([NotNull] Node other) => other.Reset(); //> Proven
    [EffectContract(WritesReceiverState)] public void CalleesReceiverIsAnArgument([NotNull] Node other) => other.Reset(); //> Refuted
    [EffectContract(None)] public static void ClausesAreErased([NotNull] Node node) { Contract.Requires(node.Value > 0); } //> Proven

    [EffectContract(ReadsStaticState | WritesStaticState)] public static void Counts() => Count++; //> Proven
    [EffectContract(WritesStaticState)] public static void ReadsStatic() => Count++; //> Refuted
    [EffectContract(ReadsStaticState)] public static void WritesStatic() => Count++; //> Refuted
    [EffectContract(ReadsStaticState | WritesArgumentState)] public static void BehindStatic(Node other) { if (Shared != null) Shared.Value = 1; } //> Refuted

    [EffectContract(ReadsArgumentState)] public static int Walks(Node node) { int n = 0; for (; node != null; node = node.Next) n++; return n; } //> Proven
    [EffectContract(ReadsArgumentState | ReadsReceiverState | WritesReceiverState)] //> Refuted
    public void WalksAway(Node other) { for (Node node = this; node != null; node = other) node.Value = 1; }
    [EffectContract(ReadsStaticState | WritesArgumentState)] //> Refuted
    public static void WalksToStatic(Node node) { for (; node != null; node = Shared) node.Value = 1; }
    [EffectContract(ReadsReceiverState | Throws, ThrownExceptions = [typeof(Exception)])] public int Recurses() => Next == null ? 0 : 1 + Next.Recurses(); //> Proven
    private static void Swaps(Node first, Node second, int n) { if (n > 1000) { if (first != null) first.Value = 1; } else Swaps(second, first, n + 1); }
    [EffectContract(WritesReceiverState | Throws, ThrownExceptions = [typeof(Exception)])] public void RecursesAway(Node other) => Swaps(this, other, 0); //> EffectSummaryIncomplete

    [EffectContract(WritesReceiverState | Allocates)] public Node() { Value = 1; } //> Proven
    [EffectContract(Allocates)] public Node(int value) { Value = value; } //> EffectContractNotEstablished

    [EffectContract(None)] public static int Divides(int x) => 1 / x; //> Refuted
    [EffectContract(Throws, ThrownExceptions = new[] { typeof(ArithmeticException) })] public static int MayDivide(int x) => 1 / x; //> Proven
    [EffectContract(Throws, ThrownExceptions = [typeof(Exception)])] public static void ThrowingIsNotAllocating() => throw new Exception(); //> Refuted
    [EffectContract(Throws, ThrownExceptions = [typeof(Exception)]), EffectContract(Allocates)] public static void Repeats() => throw new Exception(); //> Proven Proven
    [EffectContract(Synchronizes)] public static void Locks([NotNull] object gate) { lock (gate) { } } //> Proven
    [EffectContract(UsesReflection)] public static void MayNotLock([NotNull] object gate) { lock (gate) { } } //> Refuted
    [EffectContract(Allocates | Throws, ThrownExceptions = [typeof(Exception)])] public static void Adds(List<int> list) => list.Add(1); //> Refuted
    [EffectContract(ReadsStaticState | Allocates)] public static int[] MayDoAnything() => Array.Empty<int>(); //> EffectSummaryIncomplete
}
