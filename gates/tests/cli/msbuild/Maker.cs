using System.IO;
using Microsoft.CodeAnalysis;

/// <summary>Adds each additional file to the compilation as source.</summary>
[Generator]
public sealed class Maker : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context) =>
        context.RegisterSourceOutput(context.AdditionalTextsProvider, (output, file) =>
            output.AddSource(Path.GetFileNameWithoutExtension(file.Path) + ".g.cs", file.GetText()!.ToString()));
}
