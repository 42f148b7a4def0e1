using System.Buffers;

namespace Sharpgate.Host;

/// <summary>Answers a run request with one item per program, in any order.</summary>
internal sealed class Runner(Compiler compiler, Channel channel, Watchdog watchdog)
{
    private sealed record Options(bool Debug, bool Release, bool Allocation, bool Trace, bool State)
    {
        public bool NeedsDebug => Debug || Allocation || Trace || !Release;
    }

    public void Run(JsonElement request)
    {
        JsonElement wanted = request.GetProperty("options");
        var options = new Options(
            wanted.Flag("debug"), wanted.Flag("release"), wanted.Flag("allocation"), wanted.Flag("trace"), wanted.Flag("state"));
        Case[] programs = [.. request.Items("programs").Select(Case.Read)];
        var shareable = programs.Where(program => program.Calls.All(call => call.ArgumentText is null));
        var batch = new Batch(compiler, shareable, options.NeedsDebug, options.Release);
        using (Build? debug = Build.Of(batch.Debug), release = Build.Of(batch.Release))
        {
            foreach (Case program in batch.Members)
            {
                string space = Batch.NamespaceOf(program);
                RunProgram(program, options, debug?.Program(space), release?.Program(space), []);
            }
        }
        foreach (Case program in programs.Except(batch.Members))
        {
            RunAlone(program, options);
            watchdog.NoteUnvettedProgram();
        }
    }

    private void RunAlone(Case program, Options options)
    {
        watchdog.Begin(program.Index, Stage.Compilation);
        SyntaxTree[] trees = [Compiler.Parse(program.Source)];
        Emitted? debug = null, release = null;
        bool Compiles()
        {
            debug = options.NeedsDebug ? Compiler.Emit(compiler.Debug(trees)) : null;
            release = options.Release && debug is not { Image: null } ? Compiler.Emit(compiler.Release(trees)) : null;
            Diagnostic[] errors = [.. debug?.Errors ?? [], .. release?.Errors ?? []];
            if (errors.Length > 0)
            {
                Answer(program, "Err", "does_not_compile", json => Compiler.WriteErrors(json, errors));
            }
            return errors.Length == 0;
        }

        if (!Compiles())
        {
            return;
        }
        SyntaxTree[] helpers;
        try
        {
            helpers = TextArguments.Helpers(compiler.Debug(trees), program.Calls);
        }
        catch (BadCall bad)
        {
            Refuse(program, bad.Call!.Value, bad);
            return;
        }
        trees = [.. trees, .. helpers];
        if (helpers.Length == 0 || Compiles())
        {
            using Build? debugBuild = Build.Of(debug?.Image), releaseBuild = Build.Of(release?.Image);
            RunProgram(program, options, debugBuild?.Program(null), releaseBuild?.Program(null), helpers);
        }
    }

    private void RunProgram(Case program, Options options, Sandbox? debug, Sandbox? release, SyntaxTree[] helpers)
    {
        watchdog.Begin(program.Index, Stage.Compilation);
        using Instrumented? instrumented =
            options.Trace && program.Calls.Length > 0 ? new Instrumented(compiler, program.Source, helpers) : null;
        int current = 0;
        try
        {
            Answer(program, "Ok", null, json =>
            {
                void Observe(string name, bool wanted, Stage stage, Action<Call> observe) =>
                    json.WriteArray(name, wanted ? program.Calls : [], call =>
                    {
                        watchdog.Begin(program.Index, stage, current = call.Index);
                        observe(call);
                    });
                Observe("debug", options.Debug, Stage.Debug, call => debug!.Prepare(call).Execute(json, options.State));
                Observe("release", options.Release, Stage.Release, call => release!.Prepare(call).Execute(json, options.State));
                Observe("allocations", options.Allocation, Stage.Allocation, call => json.WriteStringValue(Allocation(debug!, call)));
                Observe("traces", options.Trace, Stage.Trace, call => Trace(json, instrumented!, debug!, call));
            });
        }
        catch (BadCall bad)
        {
            Refuse(program, current, bad);
        }
    }

    private static string Allocation(Sandbox debug, Call call)
    {
        // The first run pays for whatever the runtime and the library set up lazily.
        debug.Prepare(call).MeasureAllocation();
        return debug.Prepare(call, warm: true).MeasureAllocation();
    }

    private static void Trace(Utf8JsonWriter json, Instrumented instrumented, Sandbox plain, Call call)
    {
        string? problem = instrumented.Problem;
        Recording? recording = null;
        if (instrumented.Program is { } program)
        {
            Invocation invocation = program.Prepare(call);
            recording = new Recording(instrumented.Plan, invocation.Method);
            byte[] observed = Capture(json => invocation.Execute(json, state: true, recording));
            if (!observed.SequenceEqual(Capture(json => plain.Prepare(call).Execute(json, state: true))))
            {
                problem = "evaluating the contracts changed the call's result or state, or the call is not repeatable";
            }
        }
        json.WriteStartObject();
        if (problem is null)
        {
            json.WritePropertyName("Ok");
            Recording.Write(json, recording);
        }
        else
        {
            json.WriteString("Err", problem);
        }
        json.WriteEndObject();
    }

    private static byte[] Capture(Action<Utf8JsonWriter> write)
    {
        var buffer = new ArrayBufferWriter<byte>();
        using (var json = new Utf8JsonWriter(buffer))
        {
            write(json);
        }
        return buffer.WrittenSpan.ToArray();
    }

    /// <summary>Adds <c>[index, {result: {variant: {fields}}}]</c>, where the variant is optional.</summary>
    private void Answer(Case program, string result, string? variant, Action<Utf8JsonWriter> fields) => channel.Add(json =>
    {
        json.WriteStartArray();
        json.WriteNumberValue(program.Index);
        json.WriteStartObject();
        json.WriteStartObject(result);
        if (variant is not null)
        {
            json.WriteStartObject(variant);
        }
        fields(json);
        while (json.CurrentDepth > 1)
        {
            json.WriteEndObject();
        }
        json.WriteEndArray();
    });

    private void Refuse(Case program, int call, BadCall bad) => Answer(program, "Err", "bad_call", json =>
    {
        json.WriteNumber("call", call);
        json.WriteString("message", bad.Message);
    });
}
