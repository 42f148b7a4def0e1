using System;

namespace Snippets;

public static class RandomCases
{
    public static int Roll(Random random) => random.Next(1, 7);
}
