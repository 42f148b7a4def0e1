using System;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public enum Small : byte { One = 1, Two, Last = 255 }
[Flags] public enum Wide : long { None = 0, Low = 1, High = 1L << 40, Both = Low | High }

public static class Scalars
{
    public static int Wraps(int x) { Ensures(Result<int>() > x); return x + 1; } //> Refuted
    public static int Traps(int x) { Ensures(Result<int>() > x); return checked(x + 1); } //> Proven
    public static uint Borrows(uint a, uint b) { Ensures(Result<uint>() <= a); return checked(a - b); } //> Proven
    public static bool Unsigned(uint x) { Ensures(Result<bool>()); return x >= 0; } //> Proven
    public static bool Signed(int x) { Ensures(Result<bool>()); return x >= 0; } //> Refuted
    public static bool Mixed(int a, uint b) { Requires(a < 0); Ensures(!Result<bool>()); return a == b; } //> Proven
    public static bool ConstantIsUnsigned(uint x) { Ensures(Result<bool>()); return x + 1 > x; } //> Refuted
    public static bool VariableIsSigned(uint x) { Ensures(Result<bool>()); int one = 1; return x + one > x; } //> Proven
    public static long NegatesWide(uint x) { Ensures(Result<long>() <= 0); return -x; } //> Proven
    public static bool LeastIsInt(int x) { Requires(x == -1); Ensures(Result<bool>()); return -2147483648 + x > 0; } //> Proven
    public static bool LeastInParentheses(int x) { Requires(x == -1); Ensures(Result<bool>()); return -(2147483648) + x < 0; } //> Proven
    public static long SignExtends(sbyte x) { Ensures(Result<long>() < 128); return x; } //> Proven
    public static ulong ExtendsThenReinterprets(int x) { Requires(x == -1); Ensures(Result<ulong>() == ulong.MaxValue); return (ulong)x; } //> Proven
    public static int ZeroExtends(char c) { Ensures(Result<int>() >= 0); return c; } //> Proven
    public static int Truncates(int x) { Ensures(Result<int>() == (x & 255)); return (byte)x; } //> Proven

    public static int MasksCount(int x) { Ensures(Result<int>() == x << 1); int n = 33; return x << n; } //> Proven
    public static long MasksLongCount(long x) { Ensures(Result<long>() == x << 1); int n = 33; return x << n; } //> Refuted
    public static long NegativeCount(int n) { Requires(n == -1); Ensures(Result<long>() == long.MinValue); return 1L << n; } //> Proven
    public static int ShiftsSign(int x) { Requires(x < 0); Ensures(Result<int>() < 0); return x >> 4; } //> Proven
    public static int ShiftsZeros(int x) { Ensures(Result<int>() >= 0); return x >>> 1; } //> Proven
    public static uint ShiftsUnsigned(uint x) { Ensures(Result<uint>() <= 1); return x >> 31; } //> Proven
    public static int PromotesBeforeShift(sbyte x) { Ensures(Result<int>() < 128); return x >>> 1; } //> Refuted

    public static int RoundsToZero(int x) { Requires(x == -7); Ensures(Result<int>() == -3); return x / 2; } //> Proven
    public static int KeepsSign(int x) { Requires(x == -7); Ensures(Result<int>() == -1); return x % 2; } //> Proven
    public static uint DividesUnsigned(uint x) { Requires(x == uint.MaxValue); Ensures(Result<uint>() == int.MaxValue); return x / 2; } //> Proven
    [DoesNotThrow] public static int ByMinusOne(int x) => unchecked(x / -1); //> Refuted
    [DoesNotThrow] public static long RemainderByMinusOne(long x) => x % -1; //> Refuted
    [DoesNotThrow] public static uint UnsignedByMost(uint x) => x / uint.MaxValue; //> Proven
    [AllowedExceptions(typeof(DivideByZeroException))] public static ulong OnlyZero(ulong a, ulong b) => a % b; //> Proven

    [DoesNotThrow] public static int NegatesLeast(int x) => checked(-x); //> Refuted
    [DoesNotThrow] public static int SmallProduct(short a, short b) => checked(a * b); //> Proven
    [DoesNotThrow] public static int UnsignedProduct(ushort a, ushort b) => checked(a * b); //> Refuted
    [DoesNotThrow] public static int Scales([InRange(-715827882, 715827882)] int x) => checked(x * -3); //> Proven
    [DoesNotThrow] public static int ScalesTooFar([InRange(-715827883, 0)] int x) => checked(-3 * x); //> Refuted
    [DoesNotThrow] public static uint ChangesSign(int x) => checked((uint)x); //> Refuted
    [DoesNotThrow] public static long Narrows([InRange(0, long.MaxValue)] ulong x) => checked((long)x); //> Proven
    [DoesNotThrow] public static int InnerContextWins(int x) => checked(unchecked(x + 1) & 1); //> Proven
    [DoesNotThrow] public static int ShiftNeverTraps(int x) => checked(x << 31); //> Proven
    [DoesNotThrow] public static void Steps(byte x) { checked { x--; } } //> Refuted

    public static long ProductGrows([Positive] long a, [Positive] long b) { Ensures(Result<long>() >= a); return checked(a * b); } //> Proven
    public static long ProductWraps([Positive] long a, [Positive] long b) { Ensures(Result<long>() >= a); return a * b; } //> Refuted
    public static long RestIsSmall([Positive] long a, [Positive] long b) { Ensures(Result<long>() < b); return a % b; } //> Proven

    public static int ReadsFirst(int x) { Ensures(Result<int>() == Old(x) * 2 + 1); return x + ++x; } //> Proven
    public static int YieldsOld(int x) { Ensures(Result<int>() == Old(x)); return x--; } //> Proven
    public static int YieldsNarrowed(byte x) { Ensures(Result<int>() < 256); return x += 200; } //> Proven
    public static bool Skips(int x) { Ensures(x == Old(x)); return x > x && ++x > 0; } //> Proven
    public static bool Evaluates(int x) { Ensures(x == Old(x)); return x > x & ++x > 0; } //> Refuted
    public static bool Differs(bool a, bool b) { Ensures(Result<bool>() == (a != b)); return a ^ b; } //> Proven

    public static int CountsOn() { Ensures(Result<int>() == 2); return (int)Small.Two; } //> Proven
    public static Small EnumWraps(Small s) { Ensures(Result<Small>() > s); return s + 1; } //> Refuted
    public static int EnumDistance(Small a, Small b) { Ensures(Result<int>() >= 0); return a - b; } //> Proven
    [DoesNotThrow] public static Small EnumComplement(Small s) => checked(~s); //> Proven
    public static bool HasHigh(Wide w) { Requires(w == Wide.Both); Ensures(Result<bool>()); return (w & Wide.High) != 0; } //> Proven
    public static int ArmsConvert(bool b) { Ensures(Result<int>() < 3); byte x = b ? 1 : 2; return x; } //> Proven
}
