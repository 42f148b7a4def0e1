namespace Sharpgate.Host;

/// <summary>Spells types as C# does, in full, and finds them again. A batch's namespace never shows.</summary>
internal sealed class TypeNames
{
    private static readonly Dictionary<string, Type> ByKeyword = new()
    {
        ["bool"] = typeof(bool), ["char"] = typeof(char), ["sbyte"] = typeof(sbyte), ["byte"] = typeof(byte),
        ["short"] = typeof(short), ["ushort"] = typeof(ushort), ["int"] = typeof(int), ["uint"] = typeof(uint),
        ["long"] = typeof(long), ["ulong"] = typeof(ulong), ["float"] = typeof(float), ["double"] = typeof(double),
        ["decimal"] = typeof(decimal), ["string"] = typeof(string), ["object"] = typeof(object),
    };

    private static readonly Dictionary<Type, string> Keywords = ByKeyword.ToDictionary(pair => pair.Value, pair => pair.Key);

    // The assemblies behind the types that a test input is likely to name.
    private static readonly Assembly[] Library = [typeof(object).Assembly, typeof(Stack<>).Assembly];

    private readonly string? space;
    private readonly Dictionary<string, Type> declared = [];
    private readonly Dictionary<Type, string> spelled = [];

    public TypeNames(Type[] types, string? space)
    {
        this.space = space;
        foreach (Type type in types)
        {
            declared[Path(type)] = type;
        }
    }

    public static Type OfKeyword(string keyword) => ByKeyword[keyword];

    public string Of(Type type)
    {
        if (!Keywords.TryGetValue(type, out string? name) && !spelled.TryGetValue(type, out name))
        {
            spelled[type] = name = Spell(type);
        }
        return name;
    }

    public Type Resolve(string name)
    {
        if (ByKeyword.TryGetValue(name, out Type? type) || declared.TryGetValue(name, out type))
        {
            return type;
        }
        TypeSyntax syntax = SyntaxFactory.ParseTypeName(name);
        return (syntax.ContainsDiagnostics ? null : Resolve(syntax)) ?? throw new BadCall($"there is no type {name}");
    }

    private string Spell(Type type)
    {
        if (type.IsArray)
        {
            // C# writes the outermost rank first.
            string ranks = "";
            for (; type.IsArray; type = type.GetElementType()!)
            {
                ranks += $"[{new string(',', type.GetArrayRank() - 1)}]";
            }
            return Of(type) + ranks;
        }
        if (Nullable.GetUnderlyingType(type) is { } underlying)
        {
            return Of(underlying) + "?";
        }
        var arguments = new Queue<Type>(type.GetGenericArguments());
        return string.Join('.', Path(type).Split('.').Select(part =>
            part.Split('`') is [var name, var arity] && int.TryParse(arity, out int count)
                ? $"{name}<{string.Join(", ", Enumerable.Range(0, count).Select(_ => Of(arguments.Dequeue())))}>"
                : part));
    }

    /// <summary>The dotted name, with the runtime's <c>`1</c> in place of type arguments.</summary>
    private string Path(Type type)
    {
        if (type.IsGenericParameter)
        {
            return type.Name;
        }
        string? outer = type.DeclaringType is { } parent ? Path(parent) : type.Namespace;
        string path = outer is null ? type.Name : $"{outer}.{type.Name}";
        return space is not null && path.StartsWith(space + ".") ? path[(space.Length + 1)..] : path;
    }

    private Type? Resolve(TypeSyntax syntax)
    {
        switch (syntax)
        {
            case PredefinedTypeSyntax predefined:
                return ByKeyword.GetValueOrDefault(predefined.Keyword.Text);
            case NullableTypeSyntax nullable:
                Type? inner = Resolve(nullable.ElementType);
                return inner is { IsValueType: true } ? typeof(Nullable<>).MakeGenericType(inner) : inner;
            case ArrayTypeSyntax array:
                return array.RankSpecifiers.Reverse().Aggregate(
                    Resolve(array.ElementType), (type, rank) => rank.Rank == 1 ? type?.MakeArrayType() : type?.MakeArrayType(rank.Rank));
            case NameSyntax name:
                SimpleNameSyntax[] parts = [.. Parts(name)];
                string path = string.Join('.', parts.Select(part => part.Identifier.ValueText + (part.Arity > 0 ? $"`{part.Arity}" : "")));
                Type? found = declared.GetValueOrDefault(path) ?? Library.Select(assembly => assembly.GetType(path)).FirstOrDefault(type => type is not null);
                Type[] arguments = [.. parts.OfType<GenericNameSyntax>().SelectMany(part => part.TypeArgumentList.Arguments).Select(argument => Resolve(argument.ToString()))];
                return arguments.Length == 0 ? found : found?.MakeGenericType(arguments);
            default:
                return null;
        }
    }

    private static IEnumerable<SimpleNameSyntax> Parts(NameSyntax name) => name switch
    {
        QualifiedNameSyntax qualified => Parts(qualified.Left).Append(qualified.Right),
        AliasQualifiedNameSyntax global => [global.Name],
        _ => [(SimpleNameSyntax)name],
    };
}
