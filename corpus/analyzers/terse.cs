using System;
using System.Collections.Generic;
using System.Threading;

namespace Snippets;

public static class TerseCases
{
    private const int Tries = 3;

    public static int Score(Dictionary<string, int> scores, string name)
    {
        var bonus = 10;
        var penalty = 2;
        if (scores.ContainsKey(name))
            return scores[name] + bonus;
        return -penalty;
    }

    public static void Retry(Action work, CancellationToken token)
    {
        const int Pause = 50;
        for (var attempt = 0; attempt < Tries; attempt++)
        {
            if (token.IsCancellationRequested)
                throw new OperationCanceledException();
            if (work != null)
                work.Invoke();
            Thread.Sleep(Pause);
        }
    }
}
