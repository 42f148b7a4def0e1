using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public class Fault : Exception { public int Code; }
public sealed class Resource : IDisposable { public int Closed; public void Dispose() => Closed++; }

public static class Exceptions
{
    public static int Log;

    [DoesNotThrow] public static void Caught() { try { throw new Exception(); } catch { } } //> Proven
    [DoesNotThrow] public static int ByBase(int a, int b) { try { return a / b; } catch (ArithmeticException) { return 0; } } //> Proven
    [DoesNotThrow] public static int OneOfTwo(int a, int b) { try { return a / b; } catch (DivideByZeroException) { return 0; } } //> Refuted
    [return: InRange(1, 1)] public static int FirstClauseWins() { try { throw new Fault(); } catch (Fault) { return 1; } catch (Exception) { return 2; } } //> Proven
    [DoesNotThrow] public static void NotItsSibling() { try { throw new Fault(); } catch (Fault) { throw new FormatException(); } catch (FormatException) { } } //> Refuted
    [AllowedExceptions(typeof(Fault))] public static void RethrowKeepsTheClass() { try { throw new Fault(); } catch (Exception) { throw; } } //> Proven
    [AllowedExceptions(typeof(Fault))] public static void RethrowsTheRightOne(bool b) { try { if (b) throw new Fault(); throw new FormatException(); } catch (FormatException) { } finally { } } //> Proven
    [AllowedExceptions(typeof(Fault))] public static void RethrowIgnoresTheVariable() { try { throw new FormatException(); } catch (Exception e) { e = new Fault(); throw; } } //> Refuted
    [AllowedExceptions(typeof(Fault))] public static void RethrowsTheOuter() { try { throw new Fault(); } catch (Fault) { try { throw new FormatException(); } catch (FormatException) { } throw; } } //> Proven
    [return: InRange(7, 7)] public static int ReadsTheObject() { try { throw new Fault { Code = 7 }; } catch (Fault fault) { return fault.Code; } } //> Proven

    private static int Fails(int x) => x > 0 ? throw new Fault() : x;
    [DoesNotThrow] public static void FromCallee(int x) { try { Fails(x); } catch (Fault) { } } //> Proven
    [return: InRange(int.MinValue, 5)] public static int KeepsTheOldValue(int x) { int y = 5; try { y = Fails(x); } catch (Fault) { } return y; } //> Proven
    [return: Positive] public static int AfterTheCatch(int x) { try { Fails(x); return 1; } catch (Fault) { return 0; } } //> Refuted
    private static void Obscure() => throw new Exception(Environment.NewLine);
    [return: Positive] public static int GapThatThrows() { try { Obscure(); return 1; } catch { return 0; } } //> UnsupportedBody
    [return: Positive] public static int GapInOwnThrow() { try { throw new Exception(Environment.NewLine); } catch { return 0; } } //> UnsupportedBody
    [return: Positive] public static int MayThrow(object[] items) { if (items == null || items.Length == 0) return 1; try { items[0] = "a"; return 1; } catch (ArrayTypeMismatchException) { return 0; } } //> CounterexampleNotReplayable
    private static void ThrowsDeep(Exception e, int n) { if (n == 500) throw e; ThrowsDeep(e, n + 1); }
    [return: Positive] public static int MayBeASubclass([NotNull] Exception e) { try { ThrowsDeep(e, 0); } catch (Fault) { return 0; } return 1; } //> CounterexampleNotReplayable

    public static int ResultIsKept(int x) { Ensures(Result<int>() == Old(x) && x == 0); try { return x; } finally { x = 0; } } //> Proven
    [return: InRange(21, 21)] public static int InnerFinallyFirst() { int n = 0; try { try { } finally { n = 2; } } finally { n = n * 10 + 1; } return n; } //> Proven
    [return: InRange(1, 1)] public static int BreakRunsFinally() { int n = 0; do { try { break; } finally { n++; } } while (false); return n; } //> Proven
    [return: InRange(1, 1)] public static int ResumesItsOwnWay() { int n = 0; try { if (n == 1) return 2; } finally { n++; } return n; } //> Proven
    [EnforcePure] public static void ThrowRunsFinally() { try { throw new Fault(); } finally { Log++; } } //> Refuted
    [DoesNotThrow] public static void FinallyThrowsOn() { try { throw new Fault(); } finally { } } //> Refuted

    [DoesNotThrow] public static void Filtered(int x) { try { Fails(x); } catch (Fault) when (x > 0) { } } //> Proven
    [DoesNotThrow] public static void FilteredOut(int x) { try { Fails(x); } catch (Fault) when (x > 1) { } } //> Refuted
    [AllowedExceptions(typeof(Fault))] public static void FilterThrows(int x) { try { Fails(1); } catch (Fault) when (1 / x > 0) { } } //> Proven
    [DoesNotThrow] public static void ThrowingFilterDeclines() { int zero = 0; try { throw new Fault(); } catch (Fault) when (1 / zero == 0) { } } //> Refuted
    // The filter sees 0, since it runs before the `finally` block.
    [return: InRange(1, 1)] public static int FilterRunsFirst() { int n = 0; try { try { throw new Fault(); } finally { n = 1; } } catch (Fault) when (n == 1) { return 1; } catch (Fault) { return 2; } } //> UnsupportedBody
    [return: InRange(2, 2)] public static int FilterSeesTheOldValue() { int n = 0; try { try { throw new Fault(); } finally { n = 1; } } catch (Fault) when (n == 1) { return 1; } catch (Fault) { return 2; } } //> UnsupportedBody

    [return: InRange(1, 1)] public static int Disposes() { var it = new Resource(); using (it) { } return it.Closed; } //> Proven
    [return: InRange(0, 0)] public static int DisposesLast() { using var it = new Resource(); return it.Closed; } //> Proven
    [DoesNotThrow] public static void DisposesNoNull(Resource it) { using (it) { } } //> Proven
    [EnforcePure] public static void DisposalWrites(Resource it) { using (it) { } } //> Refuted
    [EnforcePure] public static void AnyDisposal(IDisposable it) { using (it) { } } //> Refuted
}
