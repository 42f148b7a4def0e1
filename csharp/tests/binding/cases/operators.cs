enum E { Zero, One }
enum Small : byte { Zero, Top = 255 }
enum Large : ulong { Zero, Top = ulong.MaxValue }
enum Chained : short { A = -1, B, C = B + A, D = (short)E.One, F = ~D, G = Small.Top, H = 'a' - 1 }

static class C
{
    const string Nothing = null;
    const object NoObject = null;

    static void Integers(int i, uint u, long l, ulong ul, byte b, sbyte s, char c, bool f, nint n)
    {
        _ = b + b;
        _ = u + 1;
        _ = u + -1;
        _ = u + i;
        _ = u + b;
        _ = u + s;
        _ = u + (short)1;
        _ = u + c;
        _ = u + (f ? 1 : 2);
        _ = u + n;
        _ = ul + 1;
        _ = ul + 1L;
        _ = ul + u;
        _ = -u;
        _ = +c;
        _ = ~b;
        _ = u << b;
        _ = s >>> 1;
        _ = (b += 1);
        _ = (c++);
        _ = (u += 1);
        _ = -2147483648;
        _ = -(2147483648);
        _ = -0x80000000;
        _ = -2147483648u;
        _ = -2147483648L;
        _ = -9223372036854775808;
        _ = -9223372036854775808L;
        _ = -0x8000000000000000;
        _ = 0xFFFFFFFF + 1L;
        _ = 1 << 33;
        _ = 1L << -1;
        _ = -8 >>> 1;
        _ = (sbyte)-8 >>> 1;
        _ = -7 / 2;
        _ = -7 % 2;
        _ = unchecked(int.MinValue / -1);
        _ = unchecked(int.MinValue % -1);
        _ = unchecked((byte)-1);
        _ = unchecked((char)65601);
        _ = unchecked(ulong.MaxValue * ulong.MaxValue);
        _ = 'a' + 1;
        _ = 1u - 1;
        _ = -1 < 1u;
        _ = (int)1.5;
        _ = false && f;
        _ = sizeof(char);
        _ = i == default;
        _ = i == null;
    }

    static void Enums(E e, Small s, Large l, byte b, int i)
    {
        _ = e + 1;
        _ = 1 + e;
        _ = e - e;
        _ = e - 1;
        _ = e - 0;
        _ = 0 - e;
        _ = 1 - e;
        _ = e - b;
        _ = s - s;
        _ = s - 0;
        _ = s - 1;
        _ = s - b;
        _ = e - 0L;
        _ = l - 0;
        _ = s + 0;
        _ = e & 0;
        _ = e == 0;
        _ = e < 0L;
        _ = ~Small.Top;
        _ = ~Large.Zero;
        _ = Small.Top - Small.Zero;
        _ = unchecked(Small.Top + 1);
        _ = unchecked(Small.Zero - Small.Top);
        _ = Large.Top > Large.Zero;
        _ = (E)5 | E.One;
        _ = (s += 1);
        _ = (s -= s);
        _ = (e |= 0);
        _ = s--;
        _ = default(Small);
        _ = Chained.B;
        _ = Chained.C;
        _ = Chained.F;
        _ = Chained.G;
        _ = Chained.H;
        _ = "a" + e;
    }

    static void Conditionals(bool f, int i, uint u, byte b, long l, char c, E e, string s, object o)
    {
        _ = f ? 1 : b;
        _ = f ? b : 300;
        _ = f ? 1 : u;
        _ = f ? 1 : 2u;
        _ = f ? i : l;
        _ = f ? c : 1;
        _ = f ? (short)1 : b;
        _ = f ? 1L : 2UL;
        _ = f ? 0 : e;
        _ = f ? s : null;
        _ = f ? s : o;
        _ = f ? i : default;
        _ = f ? i : throw null;
        _ = f ? (f ? 1 : 2) : b;
        _ = true ? 1 : 2L;
        _ = true ? 1 : i;
        _ = true ? "a" : null;
        _ = true ? null : NoObject;
        _ = (long)(f ? i : u);
        _ = s ?? o;
        _ = o ?? i;
        _ = Nothing ?? "a";
        _ = s ?? throw null;
        long wide = f ? i : u;
        object boxed = f ? 1 : 2L;
    }

    static void References(string s, object o, char c)
    {
        _ = "a" + "b";
        _ = "a" + null;
        _ = Nothing + Nothing;
        _ = "a" + 'b';
        _ = "a" == "a";
        _ = "" == Nothing;
        _ = "a" != null;
        _ = (object)"a" == (object)"a";
        _ = NoObject == null;
        _ = NoObject == "a";
        _ = null == null;
        _ = s == o;
        _ = (object)Nothing;
        _ = (object)null;
        _ = (string)NoObject;
        _ = Nothing is null;
        _ = "ab".Length;
        _ = "a"!;
        _ = nameof(s.Length);
        _ = nameof(@c);
        _ = nameof(System.Collections.Generic.List<int>);
    }
}
