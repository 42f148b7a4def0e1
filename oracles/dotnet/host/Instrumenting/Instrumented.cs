namespace Sharpgate.Host;

/// <summary>A program's instrumented build, or the reason why there is none. Neither, if it has no contract and no lock.</summary>
internal sealed class Instrumented : IDisposable
{
    private readonly Build? build;

    public Instrumented(Compiler compiler, string source, SyntaxTree[] helpers)
    {
        SyntaxTree tree = Compiler.Parse(source);
        var contracts = new Contracts(compiler.Debug([tree]));
        if (contracts.HasGenericCompanion)
        {
            Problem = "contracts in generic ContractFor companions are not evaluated";
            return;
        }
        SyntaxNode rewritten = new Instrumenter(contracts, Plan).Visit(tree.GetRoot())!;
        if (rewritten == tree.GetRoot())
        {
            return;
        }
        Emitted emitted = Compiler.Emit(compiler.Instrumented([tree.WithRootAndOptions(rewritten, tree.Options), .. helpers]));
        Problem = emitted.Errors is [var error, ..] ? $"the contracts cannot be compiled in: {error.Id}: {Compiler.Message(error)}" : null;
        build = Build.Of(emitted.Image);
        Program = build?.Program(null);
    }

    public Plan Plan { get; } = new();

    public Sandbox? Program { get; }

    public string? Problem { get; }

    public void Dispose() => build?.Dispose();
}
