using System;

namespace Snippets;

public static class ComparisonsCases
{
    public static bool Invalid(double value) => value == double.NaN;

    public static bool Identical(int a, int b) => object.ReferenceEquals(a, b);

    public static bool Shared(string a, string b) => object.ReferenceEquals(a, b);

    public static Array Days() => Enum.GetValues(typeof(DayOfWeek));
}
