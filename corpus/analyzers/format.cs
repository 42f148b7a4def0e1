using System;
using System.Globalization;

namespace Snippets;

public static class FormatCases
{
    public static string Short(int a) => string.Format(CultureInfo.InvariantCulture, "{0} {1}", a);

    public static string Right(int a, int b) => string.Format(CultureInfo.InvariantCulture, "{0} {1}", a, b);

    public static string Local(double amount) => string.Format("{0:N2}", amount);
}
