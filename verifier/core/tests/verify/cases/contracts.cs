using System;
using SharpProof.Attributes;

public class Contracts
{
    public int Count;

    public static int Assumes(int x) { Contract.Assume(x > 0); Contract.Ensures(Contract.Result<int>() > 0); return x; } //> Proven
    public static int EachAlone(int x) { Contract.Ensures(Contract.Result<int>() > 0); Contract.Ensures(Contract.Result<int>() == x); return x; } //> Refuted Proven
    public static void AtExit(int x) { Contract.Ensures(x == 5); x = 5; } //> Proven
    public static void AtEntry(int x) { Contract.Ensures(Contract.Old(x) == 5); x = 5; } //> Refuted
    public static void Empty(int x) { Contract.Ensures(x != 41); } //> Refuted
    public void OldField() { Contract.Ensures(Count == Contract.Old(Count) + 1); Count++; } //> Proven

    [return: Positive] public static int One() => 1; //> Proven
    [return: Positive] public static uint Zero(uint x) => x; //> Refuted
    [return: NotNull] public static string Literal() => ""; //> Proven
    [return: InRange(maximum: 9, minimum: 0)] public static int Ends([InRange(0, 9)] int x) => x; //> Proven
    [return: InRange(0, 8)] public static int PastTheEnd([InRange(0, 9)] int x) => x; //> Refuted
    [return: InRange(-5, 1000)] public static byte WiderThanType(byte x) => x; //> Proven
    [return: InRange(300, 400)] public static byte OutsideType(byte x) => x; //> Refuted
    [return: InRange(9, 0)] public static int EmptyRange() => 5; //> UnsupportedContract SP0024
    [return: Positive] public static double Real() => 1; //> UnsupportedContract SP0024

    public static int Contradictory(int x) { Contract.Requires(x > 5); Contract.Requires(x < 5); Contract.Ensures(false); return x; } //> ContradictoryPreconditions
    public static int NeverReturns() { Contract.Ensures(false); throw new Exception(); } //> NoModeledNormalReturn
    [DoesNotThrow] public static int ContradictoryEffect([InRange(1, 2)] int x) { Contract.Requires(x == 0); return 1 / x; } //> ContradictoryPreconditions

    public static int MayDivide(int x) { Contract.Ensures(Contract.Result<int>() / x == 0); return 0; } //> PostconditionMayBeUndefined
    public static int FalseWhereDefined(int x) { Contract.Ensures(Contract.Result<int>() / x == 7); return 0; } //> Refuted
    public static void OldMayThrow(int[] a) { Contract.Ensures(Contract.Old(a.Length) >= 0); } //> PostconditionMayBeUndefined
    [DoesNotThrow] public static int ThrowingIsNotAdmitted(int[] a) { Contract.Requires(a.Length > 0); return a[0]; } //> Proven

    private static bool IsEven(int x) => x % 2 == 0;
    private bool Bumps() => ++Count > 0;
    public static int CallsInClause(int x) { Contract.Requires(IsEven(x)); Contract.Ensures(!IsEven(Contract.Result<int>())); return x + 1; } //> Proven
    public static int AssignsInClause(int x) { Contract.Requires((x = 1) > 0); Contract.Ensures(Contract.Result<int>() == 1); return x; } //> UnsupportedContract
    public void WritesInClause() { Contract.Requires(Bumps()); Contract.Ensures(Count > 0); } //> UnsupportedContract
    [EnforcePure] public int ClausesAreErased() { Contract.Requires(Bumps()); return 0; } //> Proven
    public static int UnreadRequirement(string s, int x) { Contract.Requires(s.StartsWith("a")); Contract.Ensures(Contract.Result<int>() > 0); return x; } //> UnsupportedContract
    public static int NeedsNoRequirement(string s) { Contract.Requires(s.StartsWith("a")); Contract.Ensures(Contract.Result<int>() > 0); return 1; } //> Proven
    private static int CountTo(int n) { int i = 0; while (i < n) i++; return i; }
    public static void RequiresALoop(int n) { Contract.Requires(CountTo(n) > 100); Contract.Ensures(n > 100); } //> CounterexampleNotReplayable

    public static int LateEnsures(int x) { x++; Contract.Ensures(true); return x; } //> UnsupportedContract SP0024
    public static int LateAssume(int x) { Contract.Ensures(Contract.Result<int>() > 0); int y = x; Contract.Assume(y > 0); return y; } //> UnsupportedContract SP0024
    public static int WrongResultType(int x) { Contract.Ensures(Contract.Result<long>() == x); return x; } //> UnsupportedContract SP0024
    public static void NestedOld(int x) { Contract.Ensures(Contract.Old(Contract.Old(x)) == x); } //> UnsupportedContract SP0024
    private static int Trusting(int x) { Contract.Assume(x > 0); Contract.Ensures(Contract.Result<int>() > 5); return x; } //> Refuted
    public static int CalleesPromisesAddNothing(int x) { Contract.Ensures(Contract.Result<int>() > 0); return Trusting(x); } //> Refuted

    public Contracts(int start) { Contract.Ensures(Count == start); Count = start; } //> Proven
    public Contracts() { Contract.Ensures(Count == 1); } //> Refuted
}
