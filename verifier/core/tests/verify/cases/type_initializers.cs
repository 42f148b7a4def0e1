using System;
using SharpProof.Attributes;

public class Broken
{
    public const int Constant = 1;
    public static int Field;
    static Broken() => throw new Exception();
    public static int Method() => 1;

    [DoesNotThrow] public static int OwnStatic() => 1; //> EffectSummaryIncomplete
    [DoesNotThrow] public int OwnInstance() => Method(); //> Proven
    [return: Positive] public static int OwnResult() => Method(); //> Proven
}

public class Derived : Broken { }
public static class Lazy { public static int Field = int.Parse("x"); public static int Method() => 1; }
public static class Plain { public static int Field = 5; }
public static class Tables { public static int Field; public static int[] Squares = { 0, 1, 4 }; }
public static class Resets { static Resets() => Plain.Field = 0; public static void Touch() { } }

public static class Users
{
    [DoesNotThrow] public static int Constant() => Broken.Constant; //> Proven
    [DoesNotThrow] public static int Field() => Broken.Field; //> EffectSummaryIncomplete
    [DoesNotThrow] public static object Instance() => new Broken(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static object OfBase() => new Derived(); //> EffectSummaryIncomplete
    [DoesNotThrow] public static int LazyMethod() => Lazy.Method(); //> Proven
    [DoesNotThrow] public static int LazyField() => Lazy.Field; //> EffectSummaryIncomplete
    [DoesNotThrow, ZeroAllocations] public static int PlainField() => Plain.Field; //> Proven Proven
    [DoesNotThrow, ZeroAllocations] public static int TableField() => Tables.Field; //> Proven EffectSummaryIncomplete
    [return: Positive] public static int Overwritten() { Plain.Field = 1; Resets.Touch(); return Plain.Field; } //> CounterexampleNotReplayable
}

public class Unusable
{
    static Unusable() => throw new Exception();
    [return: Positive] public static int NeverRuns() => 0; //> CounterexampleNotReplayable
}

public class Started
{
    private static int seed = 1;
    static Started() => seed++;
    [return: Positive] public static int Runs() => 0; //> Refuted
    public static void NeedsField() { Contract.Requires(Plain.Field > 0); }
    public static void NeedsArgument([Positive] int x) { }
}

public static class Starters
{
    public static void MayBeReset() { Plain.Field = 1; Started.NeedsField(); } //> CounterexampleNotReplayable
    public static void Holds() => Started.NeedsArgument(1); //> Proven
    public static void Fails() => Started.NeedsArgument(0); //> Refuted SP0027
}

public class WithFields
{
    private static readonly int[] Table = new int[4];
    [ZeroAllocations] static WithFields() { } //> Refuted
}

public struct BrokenValue
{
    static BrokenValue() => throw new Exception();
    [DoesNotThrow] public int NeedsNoConstructor() => 1; //> EffectSummaryIncomplete
}

public interface IBroken
{
    static IBroken() => throw new Exception();
    [DoesNotThrow] sealed int Own() => 1; //> EffectSummaryIncomplete
}

public static class Implementers
{
    [DoesNotThrow] public static int Through([NotNull] IBroken it) => it.Own(); //> EffectSummaryIncomplete
}

public record Copied
{
    public int Size = 5;
    public Copied() { Contract.Ensures(Size == 5); } //> Proven
    protected Copied(Copied original) { Contract.Ensures(Size == 5); } //> Refuted
}

public class AlreadyInitialized
{
    public int Size = 5;
    public AlreadyInitialized() { Contract.Ensures(Contract.Old(Size) == 0); } //> UnsupportedContract
    public AlreadyInitialized(int x) { Contract.Assume(Size == 5); Contract.Ensures(x > 0); } //> UnsupportedContract
}
