// The tests pass in spite of the planted bug. Run them with `dotnet run --project Tests`.
await Verifier.Verify("""
    using System;

    class Volume
    {
        int Limit(int level) => [|Math.Clamp(level, 100, 0)|];
    }
    """);

await Verifier.Verify("""
    using System;

    class Volume
    {
        const int Loudest = 11;

        int Limit(int level) => Math.Clamp(level, 0, Loudest);

        int Initial() => Math.Clamp(5, 0, Loudest);
    }
    """);

System.Console.WriteLine("The tests pass.");
