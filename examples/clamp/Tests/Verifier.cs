using System;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

/// <summary>A small stand-in for Roslyn's testing library, which is a package.</summary>
internal static class Verifier
{
    /// <summary>Throws unless the analyzer reports exactly the code between <c>[|</c> and <c>|]</c>.</summary>
    public static async Task Verify(string markup)
    {
        string[] pieces = markup.Split(["[|", "|]"], StringSplitOptions.None);
        string source = string.Concat(pieces);
        var diagnostics = await CSharpCompilation.Create("Test")
            .AddSyntaxTrees(CSharpSyntaxTree.ParseText(source))
            .AddReferences(MetadataReference.CreateFromFile(typeof(Math).Assembly.Location))
            .WithAnalyzers([new Clamp.ClampAnalyzer()])
            .GetAnalyzerDiagnosticsAsync();
        var reported = diagnostics.Select(each => each.Location.SourceSpan).Order()
            .Select(span => source[span.Start..span.End]);
        if (!reported.SequenceEqual(pieces.Where((_, index) => index % 2 == 1)))
        {
            throw new InvalidOperationException($"Reported [{string.Join(", ", reported)}] in:\n{markup}");
        }
    }
}
