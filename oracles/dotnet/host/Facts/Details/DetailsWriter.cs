namespace Sharpgate.Host;

/// <summary>One file's details, as <c>csharp/src/details.rs</c> defines them.</summary>
internal sealed class DetailsWriter(Utf8JsonWriter json, SemanticModel model, ByteSpans spans)
{
    private readonly SyntaxNode[] nodes = [.. model.SyntaxTree.GetRoot().DescendantNodes()];
    private readonly TypeSpeller types = new(model);

    public void Write()
    {
        json.WriteStartObject("details");
        json.WriteNumber("language_version", model.VersionNumber());
        json.WriteBoolean("checks_overflow", model.Compilation.Options.CheckOverflow);

        var observed = new ObservedCode(model);
        json.WriteArray("verbatim", observed.Verbatim, node => spans.Write(json, node.GetLocation()));
        json.WriteArray("curious_calls", observed.CuriousCalls, node => spans.Write(json, node.GetLocation()));

        var variables = new VariableUses(model, nodes);
        var values = new ValueFacts(model, variables);
        json.WriteArray("values", ExpressionShapes.In(model.SyntaxTree).Where(values.HasValue), node => WriteValue(node, values));
        json.WriteArray("variables", nodes, node => WriteVariable(node, variables, values));

        var names = new NameFacts(model, nodes, types);
        json.WriteArray("qualifiers", nodes.OfType<SimpleNameSyntax>(), node => WriteText(node, names.Qualifier(node)));
        json.WriteArray("imports", nodes.OfType<ExpressionSyntax>(), node => WriteText(node, names.Import(node)));

        var calls = new CallFacts(model, types);
        json.WriteArray("extensions", nodes.OfType<InvocationExpressionSyntax>(), node => WriteExtension(node, calls));

        var operators = new OperatorFacts(model);
        json.WriteStartArray("marks");
        WriteMarks<SyntaxNode>("Nameable", calls.IsNameable);
        WriteMarks<BaseObjectCreationExpressionSyntax>("TargetTyped", calls.IsTargetTyped);
        WriteMarks<BinaryExpressionSyntax>("Symmetric", operators.IsSymmetric);
        WriteMarks<BinaryExpressionSyntax>("PatternTest", operators.IsPatternTest);
        WriteMarks<BinaryExpressionSyntax>("NullTest", operators.IsNullTest);
        WriteMarks<SimpleNameSyntax>("ImplicitThis", names.HasImplicitThis);
        WriteMarks<MemberAccessExpressionSyntax>("RedundantThis", names.HasRedundantThis);
        WriteMarks<MemberAccessExpressionSyntax>("Importable", names.IsImportable);
        json.WriteEndArray();
        json.WriteEndObject();
    }

    private void WriteValue(ExpressionSyntax node, ValueFacts values) => WriteEntry(node.GetLocation(), () =>
    {
        json.WriteStartObject();
        if (values.NaturalType(node) is { } type)
        {
            WriteType("natural", type, node);
        }
        json.WriteString("conversion", values.ConversionOf(node).ToString());
        json.WriteString("effect", values.EffectOf(node).ToString());
        json.WriteBoolean("aliased", values.IsAliased(node));
        json.WriteEndObject();
    });

    private void WriteVariable(SyntaxNode node, VariableUses variables, ValueFacts values)
    {
        if (node is not (VariableDeclaratorSyntax or ParameterSyntax or SingleVariableDesignationSyntax or ForEachStatementSyntax or CatchDeclarationSyntax)
            || model.GetDeclaredSymbol(node) is not { } symbol
            || VariableUses.TypeOf(symbol) is not { } type
            || SemanticFacts.IsBroken(type)
            || node.ChildTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)).ToArray() is not [var name])
        {
            return;
        }
        WriteEntry(name.GetLocation(), () =>
        {
            json.WriteStartObject();
            WriteType("declared", type, node);
            json.WriteBoolean("reassigned", variables.IsReassigned(symbol));
            json.WriteBoolean("capturable", variables.IsCapturable(symbol));
            json.WriteBoolean("inferable", symbol is ILocalSymbol local && values.IsInferable(node, local));
            json.WriteEndObject();
        });
    }

    private void WriteExtension(InvocationExpressionSyntax node, CallFacts calls)
    {
        if (calls.AsStaticCall(node) is var (owner, byReference))
        {
            WriteEntry(node.GetLocation(), () =>
            {
                json.WriteStartObject();
                json.WriteString("class", owner);
                json.WriteBoolean("by_reference", byReference);
                json.WriteEndObject();
            });
        }
    }

    private void WriteType(string name, ITypeSymbol type, SyntaxNode place)
    {
        json.WriteStartObject(name);
        json.WriteString("kind", TypeSpeller.KindOf(type).ToString());
        json.WriteString("spelling", types.Annotated(type, place));
        json.WriteEndObject();
    }

    private void WriteMarks<T>(string mark, Func<T, bool> holds) where T : SyntaxNode
    {
        foreach (T node in nodes.OfType<T>().Where(holds))
        {
            WriteText(node, mark);
        }
    }

    private void WriteText(SyntaxNode node, string? text)
    {
        if (text is not null)
        {
            WriteEntry(node.GetLocation(), () => json.WriteStringValue(text));
        }
    }

    private void WriteEntry(Location key, Action value)
    {
        json.WriteStartArray();
        spans.Write(json, key);
        value();
        json.WriteEndArray();
    }
}
