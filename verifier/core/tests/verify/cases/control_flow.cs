using System;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public static class ControlFlow
{
    public static int Arms(bool b) { Ensures(Result<int>() == (b ? 1 : 2)); if (b) return 1; else return 2; } //> Proven
    public static int Merges(bool a, bool b) { Ensures(Result<int>() != 3); int n = 0; if (a) n += 1; if (b) n += 2; return n; } //> Refuted
    public static int Guards(int x) { Ensures(Result<int>() >= 0); if (x < 0) throw new InvalidOperationException(); return x; } //> Proven
    public static int GuardsWithUnseenException(int x) { Ensures(Result<int>() >= 0); if (x < 0) throw new ArgumentOutOfRangeException(nameof(x), $"{x}"); return x; } //> Proven
    private static void Guard(int x) { if (x < 0) throw new InvalidOperationException(); }
    public static int GuardsInCallee(int x) { Ensures(Result<int>() >= 0); Guard(x); return x; } //> Proven
    public static string ThrowsInPlace(string s) { Ensures(Result<string>() != null); return s ?? throw new Exception(); } //> Proven
    public static string FallsBack(string s, string t) { Ensures(Result<string>() is not null); return s ?? t; } //> Refuted

    public static int SharesSection(int x) { Ensures(Result<int>() == (x == 1 || x == 2 ? 7 : 0)); switch (x) { case 1: case 2: return 7; } return 0; } //> Proven
    public static int DefaultFirst(char c) { Ensures((Result<int>() == 1) == (c == 'a')); switch (c) { default: return 0; case 'a': return 1; } } //> Proven
    public static int JumpsToDefault(bool b) { Ensures(Result<int>() == (b ? 3 : 2)); int n = 0; switch (b) { case true: n++; goto default; default: n += 2; break; } return n; } //> Proven
    public static int ReadsOnce(int x) { Ensures(x == Old(x) + 1); switch (x++) { case 1: return 1; case 2: return 2; default: return 0; } } //> Proven

    public static int LeavesAlone(int n, int x) { Ensures(Result<int>() == x); int y = x; while (n > 0) n--; return y; } //> Proven
    public static int ExitCondition(int n) { Ensures(Result<int>() <= 0); while (n > 0) n--; return n; } //> Proven
    public static int ThirdRound(int n) { Ensures(Result<int>() != 3); int i = 0; while (i < n) i++; return i; } //> Refuted
    public static int FourthRound([InRange(1, 4)] int n) { Ensures(Result<int>() != 4); int i = 0; while (i < n) i++; return i; } //> Refuted
    public static int FarRound(int n) { Ensures(Result<int>() != 300); int i = 0; while (i < n) i++; return i; } //> CounterexampleNotReplayable
    public static int FixedRounds() { Ensures(Result<int>() != 20); int s = 0; for (int i = 0; i < 10; i++) s += 2; return s; } //> Refuted
    public static int RunsOnce() { Ensures(Result<int>() == 0); int s = 0; do s++; while (false); return s; } //> Refuted
    public static int ContinueSteps() { Ensures(Result<int>() != 2); int s = 0; for (int i = 0; i < 4; i++) { if (i % 2 == 0) continue; s++; } return s; } //> Refuted
    public static int BreakLeavesSwitch() { Ensures(Result<int>() != 3); int s = 0; for (int i = 0; i < 3; i++) { switch (i) { case 0: break; } s++; } return s; } //> Refuted
    public static int TwoEntries(int x) { Ensures(Result<int>() == 0); switch (x) { case 1: if (x++ > 5) break; goto case 2; case 2: goto case 1; } return 0; } //> UnsupportedBody

    private static int Down(int n) => n <= 0 ? 0 : 1 + Down(n - 1);
    public static int Recurses(int n) { Ensures(Result<int>() != 2); return Down(n); } //> Refuted
    public static int RecursesFar(int n) { Ensures(Result<int>() != 200); return Down(n); } //> CounterexampleNotReplayable
    private static int Doubles(int x) { x *= 2; return x; }
    public static int PassesByValue(int x) { Ensures(Result<int>() == Old(x)); Doubles(x); return x; } //> Proven
}
