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
        _ = b + b; //: int
        _ = u + 1; //: uint
        _ = u + -1; //: long
        _ = u + i; //: long
        _ = u + b; //: uint
        _ = u + s; //: long
        _ = u + (short)1; //: long
        _ = u + c; //: uint
        _ = u + (f ? 1 : 2); //: long
        _ = u + n; //: ?
        _ = ul + 1; //: ulong
        _ = ul + 1L; //: ulong
        _ = ul + u; //: ulong
        _ = -u; //: long
        _ = +c; //: int
        _ = ~b; //: int
        _ = u << b; //: uint
        _ = s >>> 1; //: int
        _ = (b += 1); //: byte
        _ = (c++); //: char
        _ = (u += 1); //: uint
        _ = -2147483648; //: int = -2147483648
        _ = -(2147483648); //: long = -2147483648
        _ = -0x80000000; //: int = -2147483648
        _ = -2147483648u; //: long = -2147483648
        _ = -2147483648L; //: long = -2147483648
        _ = -9223372036854775808; //: long = -9223372036854775808
        _ = -9223372036854775808L; //: long = -9223372036854775808
        _ = -0x8000000000000000; //: long = -9223372036854775808
        _ = 0xFFFFFFFF + 1L; //: long = 4294967296
        _ = 1 << 33; //: int = 2
        _ = 1L << -1; //: long = -9223372036854775808
        _ = -8 >>> 1; //: int = 2147483644
        _ = (sbyte)-8 >>> 1; //: int = 2147483644
        _ = -7 / 2; //: int = -3
        _ = -7 % 2; //: int = -1
        _ = unchecked(int.MinValue / -1); //: int = -2147483648
        _ = unchecked(int.MinValue % -1); //: int = 0
        _ = unchecked((byte)-1); //: byte = 255
        _ = unchecked((char)65601); //: char = 65
        _ = unchecked(ulong.MaxValue * ulong.MaxValue); //: ulong = 1
        _ = 'a' + 1; //: int = 98
        _ = 1u - 1; //: uint = 0
        _ = -1 < 1u; //: bool = true
        _ = (int)1.5; //: ?
        _ = false && f; //: bool
        _ = sizeof(char); //: int = 2
        _ = i == default; //: bool
        _ = i == null; //: ?
    }

    static void Enums(E e, Small s, Large l, byte b, int i)
    {
        _ = e + 1; //: E
        _ = 1 + e; //: E
        _ = e - e; //: int
        _ = e - 1; //: E
        _ = e - 0; //: E
        _ = 0 - e; //: ?
        _ = 1 - e; //: ?
        _ = e - b; //: E
        _ = s - s; //: byte
        _ = s - 0; //: ?
        _ = s - 1; //: Small
        _ = s - b; //: Small
        _ = e - 0L; //: ?
        _ = l - 0; //: ?
        _ = s + 0; //: Small
        _ = e & 0; //: E
        _ = e == 0; //: bool
        _ = e < 0L; //: bool
        _ = ~Small.Top; //: Small = 0
        _ = ~Large.Zero; //: Large = 18446744073709551615
        _ = Small.Top - Small.Zero; //: byte = 255
        _ = unchecked(Small.Top + 1); //: Small = 0
        _ = unchecked(Small.Zero - Small.Top); //: byte = 1
        _ = Large.Top > Large.Zero; //: bool = true
        _ = (E)5 | E.One; //: E = 5
        _ = (s += 1); //: Small
        _ = (s -= s); //: Small
        _ = (e |= 0); //: E
        _ = s--; //: Small
        _ = default(Small); //: Small = 0
        _ = Chained.B; //: Chained = 0
        _ = Chained.C; //: Chained = -1
        _ = Chained.F; //: Chained = -2
        _ = Chained.G; //: Chained = 255
        _ = Chained.H; //: Chained = 96
        _ = "a" + e; //: ?
    }

    static void Conditionals(bool f, int i, uint u, byte b, long l, char c, E e, string s, object o)
    {
        _ = f ? 1 : b; //: int
        _ = f ? b : 300; //: int
        _ = f ? 1 : u; //: uint
        _ = f ? 1 : 2u; //: uint
        _ = f ? i : l; //: long
        _ = f ? c : 1; //: int
        _ = f ? (short)1 : b; //: short
        _ = f ? 1L : 2UL; //: ulong
        _ = f ? 0 : e; //: E
        _ = f ? s : null; //: string
        _ = f ? s : o; //: object
        _ = f ? i : default; //: int
        _ = f ? i : throw null; //: int
        _ = f ? (f ? 1 : 2) : b; //: int
        _ = true ? 1 : 2L; //: long = 1
        _ = true ? 1 : i; //: int
        _ = true ? "a" : null; //: string = "a"
        _ = true ? null : NoObject; //: object = null
        _ = (long)(f ? i : u); //: ?
        _ = s ?? o; //: object
        _ = o ?? i; //: object
        _ = Nothing ?? "a"; //: string
        _ = s ?? throw null; //: string
        long wide = f ? i : u;
        object boxed = f ? 1 : 2L;
    }

    static void References(string s, object o, char c)
    {
        _ = "a" + "b"; //: string = "ab"
        _ = "a" + null; //: string = "a"
        _ = Nothing + Nothing; //: string = ""
        _ = "a" + 'b'; //: string
        _ = "a" == "a"; //: bool = true
        _ = "" == Nothing; //: bool = false
        _ = "a" != null; //: bool = true
        _ = (object)"a" == (object)"a"; //: bool
        _ = NoObject == null; //: bool = true
        _ = NoObject == "a"; //: bool
        _ = null == null; //: ?
        _ = s == o; //: bool
        _ = (object)Nothing; //: object = null
        _ = (object)null; //: object = null
        _ = (string)NoObject; //: string = null
        _ = Nothing is null; //: bool
        _ = "ab".Length; //: int
        _ = "a"!; //: string = "a"
        _ = nameof(s.Length); //: string = "Length"
        _ = nameof(@c); //: string = "c"
        _ = nameof(System.Collections.Generic.List<int>); //: string = "List"
    }
}
