// Operators, patterns, checked arithmetic and definite assignment.
#nullable enable
using System;

class Odd : Logged
{
    public Odd? Next;
    public string Name = "odd";
    public static bool operator ==(Odd? a, Odd? b) => Say(a is null) || true;
    public static bool operator !=(Odd? a, Odd? b) => true;
    public override bool Equals(object? other) => false;
    public override int GetHashCode() => 0;
    public void Speak() => Say(Name);
}

class Plain : Logged
{
    public string Name = "plain";
    public int Size = 1;
    public event Action? Done;
    Plain? Fresh => Say(Size++) > 1 ? null : this;
    public bool Try(out int value) { value = 1; return true; }
    public void Speak() => Say(Name);
    public void Finish()
    {
        Done += Speak;
        if (Done != null) Done();
        try { if (Fresh != null) Fresh.Speak(); } catch (NullReferenceException) { Say("gone"); }
    }
}

class Probe : Logged
{
    class Limit { }
    static bool Try(out int value) { value = 2; return true; }
    static string Flags(bool a, bool b) => Pair(a, b);
    static bool IsNull<T>(T value) => value == null;

    static class Inner
    {
        const int Limit = 3;
        public static bool AtLimit(int n) => n == Limit;
    }

    static void Compare(double nan, uint small, byte tiny, int? none, object text, string word, char letter, DayOfWeek day)
    {
        Say(Pair(nan == double.NaN, nan != double.NaN) + (nan < 1.0) + (nan >= 0) + (-0.0 * small == 0.0));
        Say(Pair(small < 0, small == -1) + (tiny == 300) + (tiny > 255) + (tiny <= 7) + (letter == 97) + (letter >= 'a'));
        Say(Pair(none < 1, none != 1) + (none == null) + (text == "aa") + (word == "aa") + (word!=null));
        Say(Pair(day == DayOfWeek.Monday ? 1 : 2, day > 0) + (day != 0 == true) + IsNull(1) + Inner.AtLimit(3));
        Say(Pair(small == uint.MaxValue ? 1 : 2, tiny > byte.MaxValue) + (nan == double.PositiveInfinity));
        Odd? odd = null;
        Say(odd == null);
        try { if (odd != null) odd!.Speak(); } catch (NullReferenceException) { Say("odd"); }
    }

    static void Arithmetic(int a, int b, int c, int d, string s)
    {
        Say(a - b + c);
        Say(a / b * c);
        Say(+a+b);
        Say(s + a + b);
        Say(a < b == c > d);
        Say(s is string == true & a > 0);
        Say(Flags(b > a, c > (d)) + Flags(a < b, c > d));
        int big = int.MaxValue;
        try { Say(checked(big + a)); } catch (OverflowException) { Say("overflow"); }
        try { checked { Say((byte)big); } } catch (OverflowException) { Say("narrow"); }
        Say(unchecked((int)0xFFFFFFFF) + big + a);
    }

    static int Flow(Plain? plain, bool flag)
    {
        if (flag && Try(out int first)) Say(first);
        if (plain?.Try(out int second) == true) Say(second);
        if (plain != null) plain.Try(out int scoped);
        if (plain is not null) { plain.Speak(); }
        Say(plain == null ? null : plain.Name.Trim());
        Say(plain != null ? plain.Size : (int?)null);
        object boxed = flag;
        if (!(boxed is bool value)) return 0;
        const int one = 1;
        int scoped2;
        while (one == 1) { scoped2 = 1; break; }
        while (true) { if (value) return scoped2; }
    }

    public static string Run()
    {
        Compare(double.NaN, 1, 2, null, new string('a', 2), new string('a', 2), 'a', DayOfWeek.Monday);
        Arithmetic(7, 2, 3, 4, "s");
        Say(Flow(new Plain(), true) + Flow(null, true));
        new Plain().Finish();
        return Said();
    }
}
