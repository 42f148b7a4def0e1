using System;
using System.Diagnostics;
using SharpProof.Attributes;

public class Account
{
    public Account([Positive] int opening) { }
    public Account() : this(0) { } //> Refuted SP0027
    public virtual void Pay(int amount) { Contract.Requires(amount > 0); }
    public int Limit { get => 0; set { Contract.Requires(value >= 0); } }
}

public struct Token { public Token([Positive] int id) { } public static Token Zero() => new Token(); }

public static class CallSites
{
    private static int Need(int x) { Contract.Requires(x > 0); return x; }
    private static void NeedBoth(int low, int high) { Contract.Requires(low >= 0); Contract.Requires(low <= high); }
    private static void NeedItems(int[] items) { Contract.Requires(items.Length > 0); }
    private static int Free(int x) => Need(x); //> Refuted
    [Conditional("NEVER")] private static void Trace([Positive] int x) { }

    public static readonly int Field = Need(-1); //> Refuted SP0027

    public static void Guarded(int x) { if (x > 0) Need(x); } //> Proven
    public static void Inherits([Positive] int x) => Need(x); //> Proven
    public static void Sometimes(int x) => Need(x); //> Refuted
    public static void WheneverReached(int x) { if (x < 0) Need(x); } //> Refuted SP0027
    public static void ByOwnPrecondition([InRange(-9, 0)] int x) => Need(x); //> Refuted SP0027
    public static void Dead(int x) { if (x > 0 && x < 0) Need(-1); } //> Proven
    public static void GoesOn() { Need(0); Need(-1); } //> Refuted Refuted SP0027 SP0027
    public static void Nested() => Need(Need(1) - 1); //> Refuted Proven SP0027
    public static void SecondClause() => NeedBoth(high: 1, low: 2); //> Refuted SP0027
    public static void NotTransitive() => Free(-1);
    public static void LaterRound() { for (int i = 2; i > -1; i--) Need(i); } //> Refuted
    public static void EveryRound(int n) { for (int i = n; i > 0; i--) Need(i); } //> Proven
    public static void MayThrow(int[] items) { if (items == null) NeedItems(items); } //> UnsupportedExpression
    public static void Erased() => Trace(Need(-1));
    public static void InClause(int x) { Contract.Requires(Need(x) > 0); }

    public static Account Creates() => new Account(0); //> Refuted SP0027
    public static Account TargetTyped() => new(1); //> Proven
    public static void Virtual(Account account) => account.Pay(0); //> Refuted SP0027
    public static void Setter(Account account) { account.Limit = account.Limit - 1; } //> Refuted SP0027

    public static void BeforeUnseen(int x) { if (x > 0) Need(x); Console.WriteLine(); } //> Proven
    public static void BeforeUnseenInBlock(int x) { if (x > 0) { Need(x); Console.WriteLine(); } } //> Proven
    private static int Unseen() { labelled: return 1; }
    public static void BeforeUnseenInCall([Positive] int x) => Free(Need(x) + Unseen()); //> Proven
    public static void LoopBeforeUnseen([Positive] int x) { for (int i = 0; i < 2; i++) Need(x); Console.WriteLine(); } //> Proven
    public static void UnseenGoesToCase(int k) { int x = 1; switch (k) { case 0: Need(x); break; case 1: int.TryParse("0", out x); goto case 0; } } //> UnsupportedBody
    public static void UnseenInArgument() => Need(Unseen()); //> UnsupportedBody
    public static void AfterGuard(int x) { if (x < 1) throw new ArgumentException("x"); Need(x); } //> Proven
    public static void AfterUnseen(int x) { x = 1; int.TryParse("0", out x); Need(x); } //> UnsupportedBody
    public static void AloneHolds() { Console.WriteLine(); Need(1); } //> Proven
    public static void AloneFails() { Console.WriteLine(); Need(0); } //> UnsupportedBody SP0027
    public static void UnseenLeadsBack() { int x = 1; while (true) { Need(x); int.TryParse("0", out x); } } //> UnsupportedBody
    public static void InsideThrow(int x) => throw new Exception(string.Empty + Need(x)); //> UnsupportedBody
    public static void InsideLabel(int x) { labelled: { Need(x); Need(2); } } //> UnsupportedBody Proven
    public static void AfterReturn(int x) { Local(); return; void Local() => Need(x); } //> UnsupportedBody
    public static void Unresolved(dynamic target) => target.Need(1); //> UnsupportedExpression
    public static void ToLocalFunction() { Check(0); void Check(int x) { Contract.Requires(x > 0); } } //> UnsupportedExpression
}

public static class Shared
{
    public static int Value;
    public static int Need([Positive] int x) => x;
    public static int Stop() => throw new Exception();
}

public class FirstInitializer { int plain = 1; int field = Shared.Need(Shared.Value); int later = Shared.Value = 1; } //> Refuted
public class AfterWrite { int earlier = Shared.Value = 1; int Property { get; } = Shared.Need(Shared.Value); } //> CounterexampleNotReplayable
public class AfterThrow { int earlier = Shared.Stop(); int field = Shared.Need(0); } //> CounterexampleNotReplayable SP0027
public class AfterStaticThrow { static int earlier = Shared.Stop(); static int field = Shared.Need(0); } //> CounterexampleNotReplayable SP0027
public class AfterRequires { int field = Shared.Need(Shared.Value); AfterRequires() { Contract.Requires(Shared.Value > 0); } } //> CounterexampleNotReplayable
