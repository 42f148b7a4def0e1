class C
{
    static string M(int @x, char \u0079)
    {
        var raw = $$"""
            {{x,3:X}} "{"
            """;
        var mixed = $@"{(x > 0 ? "a" : @"b""")}\{{" + '\x41' + "\U0001F600";
        return raw + mixed + 1.5e3f + 0b1UL + y + "é"u8.Length;
    }
}
