namespace Sharpgate.Host;

internal static class Spelling
{
    /// <summary>C# for a type that means the same wherever it is written.</summary>
    public static string Of(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
}
