using System.Runtime.CompilerServices;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Sharpgate.Host;

/// <summary>
/// Builds the values of a counterexample from their C#. The compiler cannot, since a value may name
/// a private type, a constructor that does not exist, or an object that is still being built.
/// </summary>
internal sealed class Builder(Scope scope)
{
    private readonly Dictionary<string, object?> paths = [];

    /// <summary>How what was built may differ from what was meant.</summary>
    public string? Doubt { get; set; }

    public static object? Zero(Type type) => Array.CreateInstance(type, 1).GetValue(0);

    public object? Build(string path, string text, Type type)
    {
        ExpressionSyntax value = ParseExpression(text);
        return paths[path] = paths.TryGetValue(text, out object? earlier) ? Converted(earlier, type)
            : value.ContainsDiagnostics ? throw Unreadable(value)
            : Value(value, type, path);
    }

    /// <summary>A field, the field behind an automatic property, or else a property.</summary>
    public static MemberInfo Member(Type type, string name)
    {
        for (Type? owner = type; owner is not null; owner = owner.BaseType)
        {
            MemberInfo? field = owner.GetField(name, Scope.Declared) ?? owner.GetField($"<{name}>k__BackingField", Scope.Declared);
            if ((field ?? owner.GetProperty(name, Scope.Declared)) is { } found)
            {
                return found;
            }
        }
        throw new BadCall($"`{type.Name}` has no field `{name}`");
    }

    private static BadCall Unreadable(SyntaxNode value) => new($"the value `{value}` cannot be read");

    private static object? Get(MemberInfo member, object? owner) => member is FieldInfo field ? field.GetValue(owner) : ((PropertyInfo)member).GetValue(owner);

    private static bool IsNumber(Type type) => type.IsEnum || type == typeof(decimal) || (type.IsPrimitive && type != typeof(bool));

    private static bool Fits(object? value, Type type) => value is null
        ? Zero(type) is null
        : type.IsInstanceOfType(value) || (IsNumber(value.GetType()) && IsNumber(Nullable.GetUnderlyingType(type) ?? type));

    private static object? Converted(object? value, Type? type)
    {
        if (type is null || !Fits(value, type))
        {
            return type is null ? value : throw new BadCall($"a value is not of type `{type.Name}`");
        }
        Type plain = Nullable.GetUnderlyingType(type) ?? type;
        return value is null || plain.IsInstanceOfType(value) ? value
            : plain.IsEnum ? Enum.ToObject(plain, Converted(value, plain.GetEnumUnderlyingType())!)
            : Convert.ChangeType(value, plain);
    }

    private object? Value(ExpressionSyntax value, Type? type, string path) => Converted(value switch
    {
        _ when paths.TryGetValue(value.ToString(), out object? earlier) => earlier,
        LiteralExpressionSyntax when value.IsKind(SyntaxKind.DefaultLiteralExpression) => type is null ? null : Zero(type),
        LiteralExpressionSyntax literal => literal.Token.Value,
        DefaultExpressionSyntax zero => Zero(scope.Resolve(zero.Type, type)),
        ParenthesizedExpressionSyntax inner => Value(inner.Expression, type, path),
        CastExpressionSyntax cast => Value(cast.Expression, scope.Resolve(cast.Type, type), path),
        PrefixUnaryExpressionSyntax { Operand: LiteralExpressionSyntax number } when value.IsKind(SyntaxKind.UnaryMinusExpression) => number.Token.Value switch
        {
            int or (uint and 1u << 31) => (object)(int)-Convert.ToInt64(number.Token.Value),
            uint or long or ulong => (long)-Convert.ToDecimal(number.Token.Value),
            double real => -real,
            float real => -real,
            decimal real => -real,
            _ => throw Unreadable(value),
        },
        ObjectCreationExpressionSyntax creation => Object(creation, type, path),
        ArrayCreationExpressionSyntax creation => NewArray(creation, type, path),
        ElementAccessExpressionSyntax access => Value(access.Expression, null, path) switch
        {
            Array array => array.GetValue(Indices(access.ArgumentList)),
            System.Collections.IList list => list[Indices(access.ArgumentList).Single()],
            _ => throw Unreadable(value),
        },
        MemberAccessExpressionSyntax access when paths.ContainsKey(access.GetFirstToken().Text) && Value(access.Expression, null, path) is { } owner =>
            Get(Member(owner.GetType(), access.Name.Identifier.ValueText), owner),
        MemberAccessExpressionSyntax access => Get(Member(scope.Resolve(ParseTypeName($"{access.Expression}"), type), access.Name.Identifier.ValueText), null),
        _ => throw Unreadable(value),
    }, type);

    private int[] Indices(BracketedArgumentListSyntax list) => [.. list.Arguments.Select(index => (int)Value(index.Expression, typeof(int), "")!)];

    private object Object(ObjectCreationExpressionSyntax creation, Type? expected, string path)
    {
        Type type = scope.Resolve(creation.Type, expected);
        var arguments = creation.ArgumentList?.Arguments ?? default;
        if (arguments.Any(argument => argument.NameColon is not null))
        {
            throw Unreadable(creation);
        }
        object made = arguments.Count == 0 ? Blank(type) : Call(type.GetConstructors(Scope.Declared), null, [.. arguments.Select(argument => argument.Expression)])!;
        paths[path] = made;
        foreach (ExpressionSyntax item in creation.Initializer?.Expressions ?? default)
        {
            Initialize(made, item, path);
        }
        return made;
    }

    private void Initialize(object made, ExpressionSyntax item, string path)
    {
        IEnumerable<MethodBase> Named(string name) =>
            made.GetType().GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Where(method => method.Name == name);
        switch (item)
        {
            case AssignmentExpressionSyntax { Left: IdentifierNameSyntax name } assignment:
                object? Assigned(Type type) => Value(assignment.Right, type, $"{path}.{name}");
                MemberInfo member = Member(made.GetType(), name.Identifier.ValueText);
                (member as FieldInfo)?.SetValue(made, Assigned(((FieldInfo)member).FieldType));
                (member as PropertyInfo)?.SetValue(made, Assigned(((PropertyInfo)member).PropertyType));
                break;
            case AssignmentExpressionSyntax { Left: ImplicitElementAccessSyntax at } assignment when made is Array array:
                array.SetValue(Value(assignment.Right, array.GetType().GetElementType(), $"{path}{at}"), Indices(at.ArgumentList));
                break;
            case AssignmentExpressionSyntax { Left: ImplicitElementAccessSyntax at } assignment:
                Call(Named("set_Item"), made, [.. at.ArgumentList.Arguments.Select(index => index.Expression), assignment.Right]);
                break;
            default:
                // A counterexample lists the items of a stack or a queue in the order in which they go in.
                MethodBase[] adders = Named("Add").Any() ? [.. Named("Add")] : [.. Named("Push"), .. Named("Enqueue")];
                Call(adders, made, item is InitializerExpressionSyntax several ? [.. several.Expressions] : [item]);
                break;
        }
    }

    /// <summary>Calls the overload whose parameters are most often of the arguments' very types.</summary>
    private object? Call(IEnumerable<MethodBase> overloads, object? receiver, ExpressionSyntax[] arguments)
    {
        MethodBase[] candidates = [.. overloads.Where(method => !method.IsStatic && !method.ContainsGenericParameters
            && method.GetParameters() is var all && all.Length >= arguments.Length && all.Skip(arguments.Length).All(parameter => parameter.IsOptional)
            && !all.Any(parameter => parameter.ParameterType is { IsByRefLike: true } or { IsPointer: true } or { IsByRef: true }))];
        object?[] values = [.. arguments.Select((argument, at) => Value(argument, candidates is [var only] ? only.GetParameters()[at].ParameterType : null, ""))];
        bool IsDefault(int at) => at < arguments.Length && arguments[at].IsKind(SyntaxKind.DefaultLiteralExpression);
        MethodBase[] best = [.. candidates
            .Where(method => values.Zip(method.GetParameters()).All(pair => IsDefault(pair.Second.Position) || Fits(pair.First, pair.Second.ParameterType)))
            .GroupBy(method => (method.IsPublic, values.Zip(method.GetParameters()).Count(pair => pair.First?.GetType() == pair.Second.ParameterType), -method.GetParameters().Length))
            .MaxBy(group => group.Key) ?? throw new BadCall($"no overload takes `{string.Join(", ", arguments.AsEnumerable())}`")];
        if (best.Length > 1)
        {
            Doubt = $"several overloads take `{string.Join(", ", arguments.AsEnumerable())}`";
        }
        MethodBase chosen = best.MinBy(method => method.MetadataToken)!;
        object?[] passed = [.. chosen.GetParameters().Select((parameter, at) =>
            at >= values.Length ? Type.Missing : IsDefault(at) ? Zero(parameter.ParameterType) : Converted(values[at], parameter.ParameterType))];
        return chosen is ConstructorInfo constructor ? constructor.Invoke(passed) : chosen.Invoke(receiver, passed);
    }

    /// <summary>A counterexample says <c>new C()</c> of any class whose private state does not matter.</summary>
    private object Blank(Type type)
    {
        if (type.IsAbstract)
        {
            Doubt = $"`{type.Name}` is abstract";
            return Blank(scope.Program.GetTypes().FirstOrDefault(other => !other.IsAbstract && !other.ContainsGenericParameters && other.IsAssignableTo(type))
                ?? throw new BadCall(Doubt));
        }
        if (type.IsValueType)
        {
            return Activator.CreateInstance(type) ?? throw new BadCall("a nullable value has no members");
        }
        foreach (ConstructorInfo constructor in type.GetConstructors(Scope.Declared).Where(it => !it.IsStatic).OrderBy(it => (it.GetParameters().Length, it.MetadataToken)))
        {
            try
            {
                ParameterInfo[] parameters = constructor.GetParameters();
                Doubt = parameters.All(parameter => parameter.IsOptional) ? Doubt : $"`{type.Name}` was made by a constructor of our choice";
                return constructor.Invoke([.. parameters.Select(parameter => parameter.IsOptional ? Type.Missing : null)]);
            }
            catch (Exception refusal) when (refusal is TargetInvocationException or NotSupportedException or ArgumentException)
            {
                Doubt = $"a constructor of `{type.Name}` failed";
            }
        }
        return RuntimeHelpers.GetUninitializedObject(type);
    }

    private Array NewArray(ArrayCreationExpressionSyntax creation, Type? expected, string path)
    {
        ArrayRankSpecifierSyntax first = creation.Type.RankSpecifiers[0];
        string ranks = string.Concat(creation.Type.RankSpecifiers.Select(rank => $"[{new string(',', rank.Rank - 1)}]"));
        Type type = scope.Resolve(ParseTypeName($"{creation.Type.ElementType}{ranks}"), expected);
        var lengths = new int[first.Rank];
        InitializerExpressionSyntax? row = creation.Initializer;
        for (int dimension = 0; dimension < lengths.Length; dimension++)
        {
            lengths[dimension] = creation.Initializer is null ? (int)Value(first.Sizes[dimension], typeof(int), "")! : row?.Expressions.Count ?? 0;
            row = row?.Expressions.FirstOrDefault() as InitializerExpressionSyntax;
        }
        var array = Array.CreateInstanceFromArrayType(type, lengths);
        paths[path] = array;
        void Fill(ExpressionSyntax item, int[] at)
        {
            if (at.Length == lengths.Length)
            {
                array.SetValue(Value(item, type.GetElementType(), $"{path}[{string.Join(", ", at)}]"), at);
                return;
            }
            foreach ((int index, ExpressionSyntax inner) in ((InitializerExpressionSyntax)item).Expressions.Index())
            {
                Fill(inner, [.. at, index]);
            }
        }
        if (creation.Initializer is not null)
        {
            Fill(creation.Initializer, []);
        }
        // The few elements of a long array that matter follow it in a comment.
        foreach (SyntaxTrivia comment in creation.GetTrailingTrivia().Where(trivia => trivia.IsKind(SyntaxKind.MultiLineCommentTrivia)))
        {
            var listed = (ObjectCreationExpressionSyntax)ParseExpression($"new _ {{ {comment.ToString()[2..^2]} }}");
            listed.Initializer!.Expressions.ToList().ForEach(item => Initialize(array, item, path));
        }
        return array;
    }
}
