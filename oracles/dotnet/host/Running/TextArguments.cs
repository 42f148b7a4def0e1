namespace Sharpgate.Host;

/// <summary>
/// Arguments given as C# text. Each such call gets a file beside the program, with the program's
/// using directives, that converts each expression to its parameter's type.
/// </summary>
internal static class TextArguments
{
    public static SyntaxTree[] Helpers(CSharpCompilation program, Call[] calls) =>
        [.. calls.Where(call => call.ArgumentText is not null).Select(call => Helper(program, call))];

    public static (object?[] Arguments, string[] Signature) Evaluate(TypeNames names, Call call)
    {
        Type type = names.Resolve(call.TypeName);
        Type helper = type.Assembly.GetType($"{type.Namespace}.{ClassName(call)}".TrimStart('.'), throwOnError: true)!;
        object?[] Get(string name) => (object?[])helper.GetMethod(name)!.Invoke(null, BindingFlags.DoNotWrapExceptions, null, [], null)!;
        object?[] arguments = [.. Get("Values").Zip(Get("Statics"), (value, field) => field is null ? value : new Variable(null, Statics.Find(names, (string)field)))];
        return (arguments, [.. Get("Types").Select(parameter => names.Of((Type)parameter!))]);
    }

    private static string ClassName(Call call) => $"__Arguments{call.Index}";

    private static SyntaxTree Helper(CSharpCompilation program, Call call)
    {
        ArgumentListSyntax list = SyntaxFactory.ParseArgumentList($"({call.ArgumentText}\n)");
        if (list.ContainsDiagnostics || list.Arguments.Any(argument => argument.NameColon is not null))
        {
            throw new BadCall($"'{call.ArgumentText}' is not a list of positional arguments", call.Index);
        }
        INamedTypeSymbol type = program.GetSymbolsWithName(_ => true, SymbolFilter.Type).OfType<INamedTypeSymbol>()
            .FirstOrDefault(type => type.ToDisplayString() == call.TypeName.Replace("global::", ""))
            ?? throw new BadCall($"there is no type {call.TypeName}", call.Index);
        var candidates = type.GetMembers(call.MethodName).OfType<IMethodSymbol>()
            .Where(method => method.Parameters.Length == list.Arguments.Count
                && call.Admits(method.Parameters.Select(parameter => parameter.Type.ToDisplayString())))
            .Select(method => Helper(program, call, method, list))
            .Select(tree => (Tree: tree, Errors: Compiler.Errors(program.AddSyntaxTrees(tree).GetSemanticModel(tree).GetDiagnostics())))
            .ToList();
        if (candidates is [{ Errors: [var error, ..] }])
        {
            throw new BadCall($"the arguments do not compile: {error.Id}: {Compiler.Message(error)}", call.Index);
        }
        return call.Only(candidates.FindAll(candidate => candidate.Errors.Length == 0)).Tree;
    }

    private static SyntaxTree Helper(CSharpCompilation program, Call call, IMethodSymbol method, ArgumentListSyntax list)
    {
        string[] types = [.. method.Parameters.Select(parameter => Spelling.Of(parameter.Type))];
        SyntaxNode declaration = method.ContainingType.DeclaringSyntaxReferences[0].GetSyntax();
        SyntaxTree Write(IEnumerable<string> statics)
        {
            string text = $$"""
                static class {{ClassName(call)}} {
                    public static object[] Values() {
                        {{string.Concat(list.Arguments.Select((argument, index) => $"{types[index]} __{index} = {argument.Expression}\n;"))}}
                        return new object[] { {{string.Join(", ", types.Select((_, index) => $"__{index}"))}} };
                    }
                    public static object[] Statics() => new object[] { {{string.Join(", ", statics)}} };
                    public static object[] Types() => new object[] { {{string.Join(", ", types.Select(type => $"typeof({type})"))}} };
                }
                """;
            foreach (SyntaxNode scope in declaration.Ancestors())
            {
                text = scope switch
                {
                    BaseNamespaceDeclarationSyntax space => $"namespace {space.Name} {{\n{Usings(space.Usings)}{text}\n}}",
                    CompilationUnitSyntax unit => Usings(unit.Usings) + text,
                    _ => text,
                };
            }
            return Compiler.Parse(text, ClassName(call) + ".cs");
        }

        // A first version tells which "ref" arguments name static fields. Any other gets a variable of its own.
        SyntaxTree draft = Write([]);
        SemanticModel model = program.AddSyntaxTrees(draft).GetSemanticModel(draft);
        var values = draft.GetRoot().DescendantNodes().OfType<BlockSyntax>().First().Statements.OfType<LocalDeclarationStatementSyntax>()
            .Select(statement => statement.Declaration.Variables[0].Initializer!.Value);
        return Write(values.Zip(method.Parameters, (value, parameter) =>
            parameter.RefKind != RefKind.None && list.Arguments[parameter.Ordinal].RefKindKeyword != default
            && model.GetSymbolInfo(value).Symbol is IFieldSymbol { IsStatic: true, IsConst: false } field
            && SymbolEqualityComparer.Default.Equals(field.Type, parameter.Type)
                ? SymbolDisplay.FormatLiteral($"{Spelling.Of(field.ContainingType)}.{field.Name}", quote: true)
                : "null"));
    }

    private static string Usings(SyntaxList<UsingDirectiveSyntax> usings) =>
        string.Concat(usings.Where(directive => directive.GlobalKeyword == default).Select(directive => $"{directive}\n"));
}
