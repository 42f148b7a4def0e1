using SharpProof.Attributes;

// No claim here may be refuted by a state that the class does not let a caller reach.
public class HiddenState
{
    private readonly object gate = new object();
    private readonly int[] slots = new int[4];
    private int[] replaced = new int[4];
    private int divisor = 1;
    public readonly int Fixed = 1;
    public int Guarded { get; private set; } = 1;
    public int Open { get; set; } = 1;
    private static readonly int Scale = 2;
    public static int First = 1;
    public static int Second = Need(First); //> CounterexampleNotReplayable

    private class Inner { public int Divisor = 1; }

    private static int Need([Positive] int x) => x;
    public void Replace() => replaced = new int[8];

    [DoesNotThrow] public int Private() => 10 / divisor; //> EffectContractNotEstablished
    [DoesNotThrow] public int Unset() => divisor != 0 ? 1 : throw new System.Exception(); //> EffectContractNotEstablished
    [return: Positive] public int ThisIsThere() => this == null ? 0 : divisor; //> CounterexampleNotReplayable
    [DoesNotThrow] public int Readonly() => 10 / Fixed; //> EffectContractNotEstablished
    [DoesNotThrow] public int PrivateSetter() => 10 / Guarded; //> EffectContractNotEstablished
    [DoesNotThrow] public int PublicSetter() => 10 / Open; //> Refuted
    [DoesNotThrow] private int OfPrivateClass([NotNull] Inner inner) => 10 / inner.Divisor; //> EffectContractNotEstablished
    [DoesNotThrow] public int Inside() => slots[3]; //> EffectContractNotEstablished
    [DoesNotThrow] public int Outside() => slots[4]; //> Refuted
    [DoesNotThrow] public int OutsideAtFirst() => replaced[4]; //> Refuted
    [DoesNotThrow] public int WhateverItHolds(int x) => divisor / x; //> Refuted
    [DoesNotThrow] public int AfterItIsSet() { divisor = 0; return 10 / divisor; } //> Refuted
    [EnforcePure] public void WritesCreated() => slots[0] = 1; //> Refuted
    [AllowedCapabilities(SharpProofCapability.None)] public void Locks() { lock (gate) { } } //> Refuted
}

public static class ReadonlyStatics
{
    private static readonly int Scale = 2;
    [EnforcePure] public static int Reads() => Scale; //> EffectSummaryIncomplete
    [return: Positive] public static int Value() => Scale; //> CounterexampleNotReplayable
}

public class Link
{
    public Link? Next { get; init; }
    public int Weight { get; init; } = 1;
    [DoesNotThrow] public int NeverItsOwnNext() => Next == this ? throw new System.Exception() : 0; //> EffectContractNotEstablished
    [DoesNotThrow] public int AnyWeight() => 10 / Weight; //> Refuted
}

public class Closed
{
    private Closed() { }
    public int Weight { get; init; } = 1;
    [DoesNotThrow] public int OwnWeight() => 10 / Weight; //> EffectContractNotEstablished
}

public class Ratio
{
    private readonly int divisor;
    public Ratio([Positive] int divisor) => this.divisor = divisor;
    [DoesNotThrow] public int AsConstructed() => 10 / divisor; //> EffectContractNotEstablished
}

public class Overridable
{
    protected int divisor = 1;
    [DoesNotThrow] public virtual int OnItsOwnClass() => 10 / divisor; //> EffectContractNotEstablished
}

public class Overriding : Overridable
{
    public Overriding() => divisor = 0;
    public override int OnItsOwnClass() => 0;
}

// These can throw, but a list of inputs would not be enough to make them.
public class Statics
{
    public static int Start = 1;
    private int offset;
    [DoesNotThrow] public int UnchosenStatic() => 10 / (Start + offset); //> EffectContractNotEstablished
}

public class Stamp
{
    private static int last;
    public Stamp(int number) => last = number;
    [DoesNotThrow] public int OrderMatters([NotNull] Stamp other) => 10 / last; //> EffectContractNotEstablished
}
