using System;
using System.Threading.Tasks;

namespace Snippets;

public static class TasksCases
{
    public static Task Start(Action work) => Task.Factory.StartNew(work);

    public static Task One(Task task) => Task.WhenAll(task);

    public static void Block(Task task) => Task.WaitAll(task);

    public static Task Promise() => new TaskCompletionSource<int>(TaskContinuationOptions.RunContinuationsAsynchronously).Task;
}
