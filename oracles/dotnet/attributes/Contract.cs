using System;
using System.Diagnostics;

namespace SharpProof.Attributes;

/// <summary>Clauses for a verifier to read. A normal build erases them with their arguments.</summary>
public static class Contract
{
    /// <summary>The symbol that would keep the clauses in a build. Leave it undefined.</summary>
    public const string ConditionalSymbol = "SHARPPROOF_CONTRACTS";

    /// <summary>What callers must establish.</summary>
    [Conditional(ConditionalSymbol)]
    public static void Requires(bool condition) { }

    /// <summary>What holds at every normal exit.</summary>
    [Conditional(ConditionalSymbol)]
    public static void Ensures(bool condition) { }

    /// <summary>What a proof may take on trust.</summary>
    [Conditional(ConditionalSymbol)]
    public static void Assume(bool condition) { }

    /// <summary>Inside <see cref="Ensures"/>, the returned value.</summary>
    public static T Result<T>() =>
        throw new InvalidOperationException("Contract.Result has a value only inside Contract.Ensures.");

    /// <summary>Inside <see cref="Ensures"/>, what the argument was at entry.</summary>
    public static T Old<T>(T value) =>
        throw new InvalidOperationException("Contract.Old has a value only inside Contract.Ensures.");
}
