using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public enum Mode { Off, On }
public class Link { public int Value; public Link Next; public void Bump() => Value++; }

public class Patterns
{
    private int found;

    [return: InRange(1, 9)] public static int Between(int x) => x is > 0 and < 10 ? x : 1; //> Proven
    [return: InRange(1, 8)] public static int OffByOne(int x) => x is > 0 and < 10 ? x : 1; //> Refuted
    [return: Positive] public static int Negated(int x) => x is not (<= 0 or 5) ? x : 1; //> Proven
    [return: InRange(1, 1)] public static int Named(Mode mode) => mode is Mode.On ? (int)mode : 1; //> Proven
    [return: InRange(1, 1)] public static int EvaluatedOnce() { int n = 0; _ = n++ is 3 or 4; return n; } //> Proven

    [DoesNotThrow] [return: InRange(-1, 1)] public static int Sign(int x) => x switch { < 0 => -1, 0 => 0, _ => 1 }; //> Proven Proven
    [DoesNotThrow] public static int Inexhaustive(Mode mode) => mode switch { Mode.Off => 0, Mode.On => 1 }; //> Refuted
    [AllowedExceptions(typeof(InvalidOperationException))] public static int ItsClass(int x) => x switch { 0 => 0 }; //> Proven
    [return: Positive] public static int Guarded(int x) => x switch { var y when y > 3 => y, _ => 1 }; //> Proven
    [return: InRange(1, 1)] public static int InOrder() { switch (5) { default: return 3; case > 4 when true: return 1; case > 2: return 2; } } //> Proven
    [return: InRange(2, 2)] public static int OnText() { string text = "bb"; switch (text) { case null: return 0; case "a": return 1; case "bb": return 2; } return 3; } //> Proven
    [EnforcePure] public void VariableHidesField(object o) { if (!(o is int found)) return; found = 1; } //> Proven
    [EnforcePure] public void LabelHasItsOwnScope(int x) { switch (x) { case int found when found > 9: break; default: found = 1; break; } } //> UnsupportedBody
    [EnforcePure] public void LoopHasItsOwnScope(object o) { while (o is string found) break; found = 1; } //> UnsupportedBody

    [DoesNotThrow] public static int Chain(Link link) => link?.Next?.Value ?? 0; //> Proven
    [DoesNotThrow] public static int HalfChain(Link link) => link?.Next.Value ?? 0; //> Refuted
    [return: InRange(7, 7)] public static int Fallback() { Link link = null; return link?.Value ?? 7; } //> Proven
    [DoesNotThrow, EnforcePure] public static void Statement(Link link) => link?.Bump(); //> Proven Refuted

    [EnforcePure, DoesNotThrow] public static int Reals(int x) => (int)(Math.Sqrt(x) / 0.5); //> Proven Proven
    [return: Positive] public static int RealsHaveNoValue(double x) => x == x ? 1 : 0; //> CounterexampleNotReplayable
    [DoesNotThrow] public static int CheckedReal(double x) => checked((int)x); //> UnsupportedBody
    [DoesNotThrow, EnforcePure] public static string Formats(int x) => $"{x}"; //> Proven EffectSummaryIncomplete
    [DoesNotThrow] public static string FormatsAnObject(object o) => $"{o}"; //> UnsupportedBody
}
