namespace Sharpgate.Host;

/// <summary>A call whose inputs are built, ready to be made once.</summary>
internal sealed class Invocation
{
    private const BindingFlags Declared =
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly LoadedProgram program;
    private readonly object? receiver;
    private readonly bool staticsAreInitial;

    /// <summary>A by-reference argument is a <see cref="Variable"/>.</summary>
    private readonly object?[] arguments;

    public Invocation(LoadedProgram program, Call call)
    {
        this.program = program;
        var reader = new ValueReader(program);
        Type type = program.Names.Resolve(call.TypeName);
        receiver = reader.Read(call.Receiver);
        string[]? signature = null;
        if (call.ArgumentText is null)
        {
            arguments = Array.ConvertAll(call.ArgumentValues, reader.Read);
        }
        else
        {
            (arguments, signature) = TextArguments.Evaluate(program.Names, call);
        }
        Method = Choose(type, call, signature);
        if (Method is MethodInfo { IsStatic: false } != receiver is not null)
        {
            throw new BadCall($"{call.TypeName}.{call.Method} {(receiver is null ? "needs a" : "takes no")} receiver");
        }
        if (receiver is not null)
        {
            reader.Check(receiver, type);
        }
        foreach (ParameterInfo parameter in Method.GetParameters())
        {
            ref object? argument = ref arguments[parameter.Position];
            if (argument is not Variable)
            {
                reader.Check(argument, ValueType(parameter));
                argument = parameter.ParameterType.IsByRef ? Variable.Fresh(ValueType(parameter), argument) : argument;
            }
        }
        staticsAreInitial = call.ArgumentText is null;
        foreach (JsonProperty preset in call.Statics.EnumerateObject())
        {
            FieldInfo field = Statics.Find(program.Names, preset.Name);
            field.SetValue(null, reader.Read(preset.Value, field.FieldType));
            staticsAreInitial = false;
        }
    }

    public MethodBase Method { get; }

    public void Execute(Utf8JsonWriter json, bool state, Recording? recording = null)
    {
        Snapshot[] before = state ? TakeSnapshots() : [];
        Func<object?> invoke = Invoker();
        object? result = null;
        Exception? thrown = null;
        Probe.Recording = recording;
        try
        {
            result = invoke();
        }
        catch (Exception exception)
        {
            thrown = exception;
        }
        Probe.Recording = null;

        var values = new ValueWriter(json, program);
        json.WriteStartObject();
        json.WriteStartObject("outcome");
        if (thrown is null)
        {
            json.WritePropertyName("returned");
            if (Thunk.ResultType(Method) == typeof(void))
            {
                json.WriteNullValue();
            }
            else
            {
                values.Write(result);
            }
        }
        else
        {
            json.WriteStartObject("threw");
            json.WriteString("type_name", program.Names.Of(thrown.GetType()));
            json.WriteArray("bases", Bases(thrown.GetType()), type => json.WriteStringValue(program.Names.Of(type)));
            json.WriteEndObject();
        }
        json.WriteEndObject();
        if (state)
        {
            WriteState(json, values, before);
        }
        json.WriteEndObject();
    }

    public string MeasureAllocation()
    {
        var meter = new long[1];
        return Thunk.MeasureAllocation(Thunk.Create(Method, receiver, arguments, meter), meter);
    }

    private static Type ValueType(ParameterInfo parameter) =>
        parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType()! : parameter.ParameterType;

    private static IEnumerable<Type> Bases(Type type) =>
        type == typeof(Exception) ? [] : [type.BaseType!, .. Bases(type.BaseType!)];

    private MethodBase Choose(Type type, Call call, string[]? signature)
    {
        IEnumerable<string> Spell(MethodBase method) => method.GetParameters().Select(parameter => program.Names.Of(ValueType(parameter)));
        List<MethodBase> candidates = [.. type.GetMember(call.MethodName, MemberTypes.Method | MemberTypes.Constructor, Declared)
            .Cast<MethodBase>()
            .Where(method => method.GetParameters().Length == arguments.Length && call.Admits(Spell(method)))];
        if (candidates.Count > 1)
        {
            candidates.RemoveAll(method => signature is null
                ? !method.GetParameters().All(parameter => ValueReader.Fits(arguments[parameter.Position], ValueType(parameter)))
                : !Spell(method).SequenceEqual(signature));
        }
        MethodBase chosen = call.Only(candidates);
        Type result = Thunk.ResultType(chosen);
        if (chosen.ContainsGenericParameters || result.IsByRefLike || result.IsPointer || (chosen.IsConstructor && type.IsAbstract))
        {
            throw new BadCall($"{call.TypeName}.{call.Method} is generic or abstract, or returns a ref struct or a pointer");
        }
        return chosen;
    }

    // Reflection is cheaper than compiling a thunk, but it copies by-reference arguments.
    private Func<object?> Invoker() => Method switch
    {
        _ when arguments.Any(argument => argument is Variable) => Thunk.Create(Method, receiver, arguments, new long[1]),
        ConstructorInfo constructor => () => constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null),
        _ => () => Method.Invoke(receiver, BindingFlags.DoNotWrapExceptions, null, arguments, null),
    };

    private Snapshot[] TakeSnapshots() =>
    [
        new(program.Layouts, [receiver], []),
        new(program.Layouts,
            arguments.Select(argument => argument is Variable variable ? variable.Cell : argument),
            arguments.OfType<Variable>().Select(variable => variable.Static).OfType<FieldInfo>()),
        staticsAreInitial ? program.Statics.Initial : program.Statics.Take(),
    ];

    private void WriteState(Utf8JsonWriter json, ValueWriter values, Snapshot[] before)
    {
        json.WriteStartObject("state");
        if (receiver is not null)
        {
            json.WritePropertyName("receiver");
            values.Write(receiver);
        }
        json.WriteArray("arguments", arguments, argument => values.Write(argument is Variable variable ? variable.Value : argument));
        values.WriteFields("statics", null, program.Statics.Fields);
        json.WriteBoolean("receiver_changed", before[0].Changed());
        json.WriteBoolean("arguments_changed", before[1].Changed());
        json.WriteBoolean("statics_changed", before[2].Changed());
        json.WriteBoolean("complete", before.All(snapshot => snapshot.Complete));
        json.WriteEndObject();
    }
}
