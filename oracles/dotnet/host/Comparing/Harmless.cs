using System.Text.RegularExpressions;

namespace Sharpgate.Host;

/// <summary>
/// Whether a user's code may be run for evidence. Tests of analyzers are full of code that nobody
/// meant to run, so only what can do nothing but compute qualifies.
/// </summary>
internal static class Harmless
{
    private static readonly Regex Member = new(
        """
        ^\[[\w.]+\]System\.(
            (Boolean|Char|S?Byte|U?Int\d+|Half|Single|Double|Decimal|MathF?|String|StringComparer|Array|Enum|Convert|Index|Range|TimeSpan
                |Nullable|(Value)?Tuple|(ReadOnly)?Span|MemoryExtensions|Func|Action|Predicate|Comparison|Lazy|Object|ValueType
                |IDisposable|IEquatable|IComparable|Linq\.Enumerable|Text\.StringBuilder|Globalization\.CultureInfo(?=::get_)
                |Collections\.(Generic\.|ObjectModel\.|Immutable\.)?\w+|Numerics\.\w+|Runtime\.CompilerServices\.DefaultInterpolatedStringHandler)[`:.]
            |[\w.]+(Attribute|Exception)::\.ctor
            |Argument\w+Exception::ThrowIf
            |Console::Write
            |Type::(GetTypeFromHandle|op_)
            |Threading\.Monitor::(Enter|Exit)
            |Environment::get_(CurrentManagedThreadId|NewLine)
            |Runtime\.CompilerServices\.RuntimeHelpers::(InitializeArray|CreateSpan|GetSubArray))
        """,
        RegexOptions.IgnorePatternWhitespace);

    /// <summary>The first thing that stands in the way, if there is one.</summary>
    public static string? Objection(CSharpCompilation compilation, Listing listing)
    {
        if (compilation.SyntaxTrees.Select(tree => tree.GetRoot()).Any(root =>
            root.DescendantTokens().Any(token => token.Kind() is SyntaxKind.UnsafeKeyword or SyntaxKind.ExternKeyword)
            || root.DescendantNodes().OfType<DestructorDeclarationSyntax>().Any()))
        {
            return "unsafe code, an extern member or a finalizer";
        }
        // Only a library's type starts with its assembly. The rest are the program's own generic types and arrays.
        return listing.Metadata.MemberReferences.Select(member => listing.Names.Of(member))
            .Where(name => name.StartsWith('[') && !Member.IsMatch(name))
            .Select(name => Regex.Replace(name, @"^\[.*?\]|(<.*>)?(?=::)|(?<=::\S+) .*", "").Replace("::", "."))
            .Order(StringComparer.Ordinal).FirstOrDefault();
    }
}
