using System.Threading.Tasks;

namespace Snippets;

public static class ValueTaskCases
{
    public static async Task<int> Twice()
    {
        ValueTask<int> next = Next();
        int first = await next.ConfigureAwait(false);
        return first + await next.ConfigureAwait(false);
    }

    public static async Task<int> Quiet(Task<int> task) => await task.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);

    private static ValueTask<int> Next() => new ValueTask<int>(1);
}
