using System;

namespace SharpProof.Attributes;

/// <summary>Ways of reaching outside the program.</summary>
[Flags]
public enum SharpProofCapability
{
    None = 0,
    IO = 1 << 0,
    FileRead = 1 << 1,
    FileWrite = 1 << 2,
    Network = 1 << 3,
    Console = 1 << 4,
    Process = 1 << 5,
    Environment = 1 << 6,
    Registry = 1 << 7,
    Clock = 1 << 8,
    Randomness = 1 << 9,
    Reflection = 1 << 10,
    Synchronization = 1 << 11,
    NativeInterop = 1 << 12,
}

/// <summary>What running a member can do. Each flag stands alone.</summary>
[Flags]
public enum SharpProofEffect : long
{
    None = 0,
    ReadsReceiverState = 1 << 0,
    ReadsArgumentState = 1 << 1,
    ReadsCapturedState = 1 << 2,
    ReadsStaticState = 1 << 3,
    ReadsAmbientState = 1 << 4,
    WritesReceiverState = 1 << 5,
    WritesArgumentState = 1 << 6,
    WritesCapturedState = 1 << 7,
    WritesStaticState = 1 << 8,
    WritesAmbientState = 1 << 9,
    Allocates = 1 << 10,
    Throws = 1 << 11,
    Synchronizes = 1 << 12,
    UsesNondeterminism = 1 << 13,
    UsesNativeCode = 1 << 14,
    UsesReflection = 1 << 15,
}
