using System.Collections.Generic;
using System.Linq;

namespace Snippets;

public static class LinqCastCases
{
    public static IEnumerable<string> Names(int[] numbers) => numbers.Cast<string>();

    public static IEnumerable<object> Boxes(int[] numbers) => numbers.Cast<object>();
}
