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
