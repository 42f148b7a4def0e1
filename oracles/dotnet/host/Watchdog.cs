using System.Diagnostics;
using System.IO.MemoryMappedFiles;
using System.Threading;

namespace Sharpgate.Host;

/// <summary>The numbers are those of <c>oracles/src/dotnet/progress.rs</c>.</summary>
internal enum Stage { Compilation, Debug, Release, Allocation, Trace }

/// <summary>
/// Keeps a note of the current step in a mapped file, which outlives any crash, and ends the
/// process when a step takes too much time or memory. A limit on the managed heap would instead
/// raise an exception that the program could catch and turn into a result.
/// </summary>
internal sealed class Watchdog
{
    private enum Slot { Program, Stage, Call, Verdict, Unvetted, Count }

    private const int NoProgram = -1, Hang = 1, Memory = 2;

    // A process that gets less than this share of a core is waiting, and not merely crowded out.
    private const double LeastBusyShare = 0.02;

    /// <param name="Idle">How long the step may go without doing any work.</param>
    private sealed record Step(TimeSpan Cpu, TimeSpan Wall, long MemoryBytes, TimeSpan? Idle = null);

    private readonly MemoryMappedViewAccessor note;
    private Step? callLimits, compilationLimits, analysisLimits;
    private volatile Step? current;

    public Watchdog(string progressFile)
    {
        var file = new FileStream(progressFile, FileMode.Open, FileAccess.ReadWrite, FileShare.ReadWrite | FileShare.Delete);
        note = MemoryMappedFile
            .CreateFromFile(file, null, (int)Slot.Count * sizeof(int), MemoryMappedFileAccess.ReadWrite, HandleInheritability.None, false)
            .CreateViewAccessor();
        new Thread(Watch) { IsBackground = true }.Start();
    }

    public void BeginRequest(JsonElement limits)
    {
        TimeSpan Time(string name) => TimeSpan.FromMilliseconds(limits.GetProperty(name).GetDouble());
        callLimits = new Step(Time("call_cpu_ms"), Time("call_wall_ms"), limits.GetProperty("memory_bytes").GetInt64());
        compilationLimits = callLimits with { Cpu = Time("compile_cpu_ms"), Wall = TimeSpan.MaxValue };
        analysisLimits = compilationLimits with { Cpu = Time("analysis_cpu_ms"), Idle = Time("analysis_cpu_ms") };
        BeginSharedWork();
    }

    /// <summary>Work that no one program can be blamed for.</summary>
    public void BeginSharedWork() => Begin(NoProgram, Stage.Compilation);

    /// <summary>Work in which an analyzer's code runs.</summary>
    public void BeginAnalysis() => current = analysisLimits! with { };

    public void Begin(int program, Stage stage, int call = 0)
    {
        Note(Slot.Program, program);
        Note(Slot.Stage, (int)stage);
        Note(Slot.Call, call);
        // Each step is a new object, which is how the watching thread sees progress.
        current = (stage == Stage.Compilation ? compilationLimits : callLimits)! with { };
    }

    /// <summary>A program has run that may have left a thread or a finalizer to bring down a later one.</summary>
    public void NoteUnvettedProgram() => Note(Slot.Unvetted, 1);

    public void EndRequest() => current = null;

    private void Note(Slot slot, int value) => note.Write((int)slot * sizeof(int), value);

    private void Watch()
    {
        Step? watched = null;
        TimeSpan cpuAtStart = default;
        (TimeSpan Cpu, TimeSpan Clock) lastBusy = default;
        var clock = new Stopwatch();
        while (true)
        {
            Thread.Sleep(25);
            Step? step = current;
            if (step is null)
            {
                continue;
            }
            if (!ReferenceEquals(step, watched))
            {
                (watched, cpuAtStart) = (step, Environment.CpuUsage.TotalTime);
                lastBusy = (cpuAtStart, TimeSpan.Zero);
                clock.Restart();
            }
            else if (Environment.WorkingSet > step.MemoryBytes)
            {
                Stop(Memory);
            }
            else if (Environment.CpuUsage.TotalTime - cpuAtStart > step.Cpu || clock.Elapsed > step.Wall)
            {
                Stop(Hang);
            }
            else if (clock.Elapsed - lastBusy.Clock > step.Idle)
            {
                if (Environment.CpuUsage.TotalTime - lastBusy.Cpu < step.Idle * LeastBusyShare)
                {
                    Stop(Hang);
                }
                lastBusy = (Environment.CpuUsage.TotalTime, clock.Elapsed);
            }
        }
    }

    private void Stop(int verdict)
    {
        Note(Slot.Verdict, verdict);
        Process.GetCurrentProcess().Kill();
    }
}
