using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Example;

public static class Tests
{
    public static void ReportsOnlyWhatIsLost()
    {
        Expect(1, "catch { }", "an empty catch is reported");
        Expect(0, "catch { throw; }", "a catch that does something is spared");
        Expect(0, "catch when (true) { }", "a filtered catch is spared");
    }

    private static void Expect(int count, string clause, string claim)
    {
        var tree = CSharpSyntaxTree.ParseText($"class C {{ void M() {{ try {{ }} {clause} }} }}");
        var found = CSharpCompilation.Create("Case", [tree]).WithAnalyzers([new EmptyCatchAnalyzer()])
            .GetAnalyzerDiagnosticsAsync().Result;
        if (found.Length != count)
            throw new InvalidOperationException($"Expected that {claim}, but found {found.Length}.");
    }
}
