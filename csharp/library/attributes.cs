// The attributes that the binder knows. Each but Conditional leaves the meaning of code alone.

namespace System
{
    public abstract class Attribute { }
    public sealed class CLSCompliantAttribute : Attribute { }
    public class FlagsAttribute : Attribute { }
    public sealed class NonSerializedAttribute : Attribute { }
    public sealed class ObsoleteAttribute : Attribute { }
    public sealed class SerializableAttribute : Attribute { }
}

namespace System.Diagnostics
{
    public sealed class ConditionalAttribute : Attribute { }
    public sealed class DebuggerHiddenAttribute : Attribute { }
    public sealed class DebuggerNonUserCodeAttribute : Attribute { }
    public sealed class DebuggerStepThroughAttribute : Attribute { }
}

namespace System.Diagnostics.CodeAnalysis
{
    public sealed class DoesNotReturnAttribute : Attribute { }
    public sealed class ExcludeFromCodeCoverageAttribute : Attribute { }
    public sealed class MaybeNullAttribute : Attribute { }
    public sealed class NotNullAttribute : Attribute { }
    public sealed class NotNullWhenAttribute : Attribute { }
    public sealed class SuppressMessageAttribute : Attribute { }
}

namespace System.Diagnostics.Contracts
{
    public static class Contract { }
    public sealed class PureAttribute : Attribute { }
}

namespace System.Runtime.CompilerServices
{
    // Inert unless its options include Synchronized.
    public sealed class MethodImplAttribute : Attribute { }

    public enum MethodImplOptions
    {
        NoInlining = 8,
        Synchronized = 32,
        NoOptimization = 64,
        AggressiveInlining = 256,
        AggressiveOptimization = 512,
    }
}

namespace System.Runtime.InteropServices
{
    public sealed class DllImportAttribute : Attribute { }
    public sealed class MarshalAsAttribute : Attribute { }
}

namespace SharpProof.Attributes
{
    public static class Contract
    {
        public const string ConditionalSymbol = "SHARPPROOF_CONTRACTS";
        [System.Diagnostics.Conditional(ConditionalSymbol)] public static void Requires(bool condition);
        [System.Diagnostics.Conditional(ConditionalSymbol)] public static void Ensures(bool condition);
        [System.Diagnostics.Conditional(ConditionalSymbol)] public static void Assume(bool condition);
        public static T Result<T>();
        public static T Old<T>(T value);
    }

    public enum SharpProofCapability
    {
        None = 0,
        IO = 1,
        FileRead = 2,
        FileWrite = 4,
        Network = 8,
        Console = 16,
        Process = 32,
        Environment = 64,
        Registry = 128,
        Clock = 256,
        Randomness = 512,
        Reflection = 1024,
        Synchronization = 2048,
        NativeInterop = 4096,
    }

    public enum SharpProofEffect : long
    {
        None = 0,
        ReadsReceiverState = 1,
        ReadsArgumentState = 2,
        ReadsCapturedState = 4,
        ReadsStaticState = 8,
        ReadsAmbientState = 16,
        WritesReceiverState = 32,
        WritesArgumentState = 64,
        WritesCapturedState = 128,
        WritesStaticState = 256,
        WritesAmbientState = 512,
        Allocates = 1024,
        Throws = 2048,
        Synchronizes = 4096,
        UsesNondeterminism = 8192,
        UsesNativeCode = 16384,
        UsesReflection = 32768,
    }

    public sealed class AllowedCapabilitiesAttribute : System.Attribute { }
    public sealed class AllowedExceptionsAttribute : System.Attribute { }
    public sealed class ContractForAttribute : System.Attribute { }
    public sealed class DoesNotThrowAttribute : System.Attribute { }
    public sealed class EffectContractAttribute : System.Attribute { }
    public sealed class EnforcePureAttribute : System.Attribute { }
    public sealed class InRangeAttribute : System.Attribute { }
    public sealed class NotNullAttribute : System.Attribute { }
    public sealed class PositiveAttribute : System.Attribute { }
    public sealed class SharpProofSuppressAttribute : System.Attribute { }
    public sealed class SharpProofTrustedAttribute : System.Attribute { }
    public sealed class ZeroAllocationsAttribute : System.Attribute { }
}
