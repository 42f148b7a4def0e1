using System;
using SharpProof.Attributes;

public sealed class Row
{
    public int First, Second;

    public int this[[InRange(0, 1)] int at]
    {
        get => at == 0 ? First : Second;
        set { Contract.Requires(value >= 0); if (at == 0) First = value; else Second = value; }
    }

    public long this[long from, int step = 2] => from + step;
    public int Length => 2;
}

public class Base { public virtual int this[int at] { get => 0; set { Contract.Requires(value < 9); } } }
public sealed class OnlySets : Base { public override int this[int at] { set { Contract.Requires(value < 0); } } }
public sealed class OnlyGets : Base { public override int this[int at] => 1; }

public static class Indexers
{
    public static int Reads(Row row) => row[2]; //> Refuted SP0027
    public static int Guarded(Row row, int at) => at >= 0 && at < 2 ? row[at] : 0; //> Proven
    public static void Writes(Row row) { row[0] = -1; } //> Refuted SP0027
    public static void SetterComesAfterGetter(Row row) { row[0]--; } //> Refuted
    public static void IndexComesFirst(Row row) { int at = 1; row[at] = ++at; } //> Proven
    public static int FromTheEnd(Row row) => row[^1]; //> UnsupportedExpression
    public static long OtherOverload(Row row) => row[2L];
    [EnforcePure] public static long BodyIsRun(Row row) => row[2L]; //> Proven

    public static void Virtual(Base any) { any[0] = 9; } //> Refuted SP0027
    public static void OverriddenSetter(OnlySets sets) { sets[0] = 1; } //> UnsupportedExpression
    public static void InheritedSetter(OnlyGets gets) { gets[0] = 9; } //> UnsupportedExpression
}
