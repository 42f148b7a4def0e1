using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Sharpgate.Host;

/// <summary>A counterexample whose inputs are built, ready to be run once.</summary>
internal sealed class Attempt
{
    /// <summary>For a type parameter that the counterexample leaves open.</summary>
    private static readonly Type[] StandIns = [typeof(int), typeof(string), typeof(object)];

    private readonly Callable callable;
    private readonly Scope scope;
    private readonly Builder builder;
    private readonly object? receiver;
    private readonly object?[] arguments;
    private readonly long[] meter = new long[1];
    private readonly Func<object?> invoke;
    private bool isWhollySeen;

    public Attempt(Callable callable, Scope scope, JsonElement counterexample)
    {
        (this.callable, this.scope, builder) = (callable, scope, new Builder(scope));
        var model = new Queue<(string Name, string Text)>(counterexample.Items("model").Select(entry => (entry[0].GetString()!, entry[1].GetString()!)));
        Method = Instantiate([.. callable.TypeParameters.Select(parameter =>
            model.TryPeek(out var entry) && entry.Name == parameter.Name ? scope.Resolve(ParseTypeName(model.Dequeue().Text)) : null)]);
        ParameterInfo[] parameters = Method.GetParameters();
        ParameterInfo? Named(string name) => Array.Find(parameters, parameter => parameter.Name == name.TrimStart('@'));
        var given = new Dictionary<ParameterInfo, object?>();
        foreach ((string name, string text) in model)
        {
            if (name == "this" && Named(name) is null)
            {
                receiver = builder.Build(name, text, Method.DeclaringType!);
            }
            else if (Named(name) is not { } parameter)
            {
                Preset(name, text);
            }
            else if (parameter.ParameterType.GetElementType() is not { } variable || !parameter.ParameterType.IsByRef)
            {
                given[parameter] = builder.Build(name, text, parameter.ParameterType);
            }
            else if (Named(text) is { } other && other.ParameterType == parameter.ParameterType)
            {
                given[parameter] = given[other];
                builder.Doubt = variable.IsValueType ? builder.Doubt : $"`{name}` and `{text}` may be one variable or two";
            }
            else
            {
                given[parameter] = Variable.Fresh(variable, builder.Build(name, text, variable));
            }
        }
        arguments = Array.ConvertAll(parameters, parameter => given.TryGetValue(parameter, out object? value) ? value
            : parameter is { IsOut: true, ParameterType.IsByRef: true } ? Variable.Fresh(parameter.ParameterType.GetElementType()!, null)
            : throw new BadCall($"the counterexample has no value for `{parameter.Name}`"));
        if (Method is MethodInfo { IsStatic: false } != receiver is not null)
        {
            throw new BadCall("the counterexample has no receiver");
        }
        if (Thunk.ResultType(Method) is { IsByRefLike: true } or { IsPointer: true } || (Method.IsConstructor && Method.DeclaringType!.IsAbstract))
        {
            throw new BadCall("it constructs an abstract class, or returns a ref struct or a pointer");
        }
        invoke = Thunk.Create(Method, receiver, arguments, meter, dispatches: false);
    }

    public MethodBase Method { get; }

    public Exception? Thrown { get; private set; }

    /// <summary>Whether anything differs that the receiver and the arguments reached at the start.</summary>
    public bool Changed { get; private set; }

    public void Run(Recording? recording)
    {
        var layouts = new Layouts(new TypeNames([], null));
        var before = new Snapshot(layouts, [receiver, .. arguments.Select(argument => argument is Variable variable ? variable.Cell : argument)], []);
        recording?.Effects = new Effects(before);
        Probe.Recording = recording;
        try
        {
            invoke();
        }
        catch (Exception exception)
        {
            Thrown = exception;
        }
        Probe.Recording = null;
        if (Thrown?.GetBaseException() is FileNotFoundException { FileName: not null } or FileLoadException or BadImageFormatException
            or TypeLoadException or MissingMemberException or InvalidProgramException or OutOfMemoryException)
        {
            throw new BadCall($"the host may be to blame for a {Thrown.GetBaseException().GetType()}");
        }
        if (Thrown is TypeInitializationException)
        {
            builder.Doubt = "a type initializer failed, perhaps for want of a resource";
        }
        (Changed, isWhollySeen) = (before.Changed(), before.Complete);
    }

    public string MeasureAllocation() => Thunk.MeasureAllocation(invoke, meter);

    public void Write(Utf8JsonWriter json)
    {
        json.WriteString("thrown", Thrown?.GetType().ToString());
        json.WriteBoolean("is_allowed", callable.AllowedExceptions.Any(allowed => scope.Of(allowed).IsInstanceOfType(Thrown)));
        json.WriteBoolean("changed", Changed);
        json.WriteBoolean("is_wholly_seen", isWhollySeen);
        json.WriteString("doubt", builder.Doubt);
    }

    private MethodBase Instantiate(Type?[] given)
    {
        foreach (Type standIn in StandIns)
        {
            scope.Arguments = Array.ConvertAll(given, type => type ?? standIn);
            try
            {
                MethodBase method = callable.In(scope.Of(callable.Symbol.ContainingType));
                builder.Doubt = given.Contains(null) ? "the counterexample gives no type arguments" : null;
                return method is MethodInfo { IsGenericMethodDefinition: true } generic ? generic.MakeGenericMethod(scope.Arguments[^callable.Symbol.Arity..]) : method;
            }
            catch (ArgumentException)
            {
                // It breaks a constraint.
            }
        }
        throw new BadCall("no type arguments were found that meet the constraints");
    }

    private void Preset(string name, string text)
    {
        int dot = name.LastIndexOf('.');
        if (dot < 0 || Builder.Member(scope.Resolve(ParseTypeName(name[..dot]), Method.DeclaringType), name[(dot + 1)..]) is not FieldInfo { IsStatic: true } field)
        {
            throw new BadCall($"`{name}` is neither a parameter nor a static field");
        }
        field.SetValue(null, builder.Build(name, text, field.FieldType));
    }
}
