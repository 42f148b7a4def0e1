using System;
using System.Threading;
using System.Threading.Tasks;

namespace Snippets;

public static class CancellationCases
{
    public static Task Pause(CancellationToken token, int time) => Task.Delay(time, token);

    public static void Poll(CancellationToken token)
    {
        if (token.IsCancellationRequested)
        {
            throw new OperationCanceledException();
        }
    }
}
