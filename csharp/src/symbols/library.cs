// The part of the .NET class library and of SharpProof.Attributes that the binder knows.
//
// This file is parsed, never compiled. Each type here has all of its base classes and nested
// types, and no user-defined operator other than string's equality. Interfaces, members and
// overloads may be missing, except on `object` and in SharpProof's namespace.

namespace System
{
    public class Object
    {
        public Object();
        public virtual bool Equals(object obj);
        public static bool Equals(object objA, object objB);
        public virtual int GetHashCode();
        public Type GetType();
        protected object MemberwiseClone();
        public static bool ReferenceEquals(object objA, object objB);
        public virtual string ToString();
    }

    public sealed class String : IComparable, ICloneable
    {
        public int Length { get; }
        public static string Concat(string str0, string str1);
    }

    public struct Boolean : IComparable { }
    public struct Char : IComparable { public const char MinValue = (char)0, MaxValue = (char)65535; }
    public struct SByte : IComparable { public const sbyte MinValue = -128, MaxValue = 127; }
    public struct Byte : IComparable { public const byte MinValue = 0, MaxValue = 255; }
    public struct Int16 : IComparable { public const short MinValue = -32768, MaxValue = 32767; }
    public struct UInt16 : IComparable { public const ushort MinValue = 0, MaxValue = 65535; }
    public struct Int32 : IComparable { public const int MinValue = -2147483648, MaxValue = 2147483647; }
    public struct UInt32 : IComparable { public const uint MinValue = 0, MaxValue = 4294967295; }
    public struct Int64 : IComparable { public const long MinValue = -9223372036854775808, MaxValue = 9223372036854775807; }
    public struct UInt64 : IComparable { public const ulong MinValue = 0, MaxValue = 18446744073709551615; }
    public struct Single : IComparable { }
    public struct Double : IComparable { }
    public struct Decimal : IComparable { }

    public abstract class Array { public static T[] Empty<T>(); }
    public static class Math { public static int Abs(int value); }

    public interface ICloneable { }
    public interface IComparable { }
    public interface IComparable<T> { }
    public interface IDisposable { }
    public interface IEquatable<T> { }

    public class Exception
    {
        public Exception();
        public Exception(string message);
    }

    public class InvalidOperationException : SystemException
    {
        public InvalidOperationException();
        public InvalidOperationException(string message);
    }

    public class ApplicationException : Exception { }
    public class SystemException : Exception { }
    public class ArgumentException : SystemException { }
    public class ArgumentNullException : ArgumentException { }
    public class ArgumentOutOfRangeException : ArgumentException { }
    public class ArithmeticException : SystemException { }
    public class DivideByZeroException : ArithmeticException { }
    public class OverflowException : ArithmeticException { }
    public class ArrayTypeMismatchException : SystemException { }
    public class FormatException : SystemException { }
    public class IndexOutOfRangeException : SystemException { }
    public class InvalidCastException : SystemException { }
    public class NotImplementedException : SystemException { }
    public class NotSupportedException : SystemException { }
    public class NullReferenceException : SystemException { }
    public class ObjectDisposedException : InvalidOperationException { }

    // Every attribute in this file but Conditional leaves the meaning of code alone.
    public abstract class Attribute { }
    public sealed class CLSCompliantAttribute : Attribute { }
    public class FlagsAttribute : Attribute { }
    public sealed class NonSerializedAttribute : Attribute { }
    public sealed class ObsoleteAttribute : Attribute { }
    public sealed class SerializableAttribute : Attribute { }
}

namespace System.Collections
{
    public interface ICollection : IEnumerable { }
    public interface IEnumerable { }
    public interface IEnumerator { }
}

namespace System.Collections.Generic
{
    public interface ICollection<T> : IEnumerable<T> { }
    public interface IComparer<T> { }
    public interface IDictionary<TKey, TValue> { }
    public interface IEnumerable<T> : IEnumerable { }
    public interface IEnumerator<T> : IEnumerator, IDisposable { }
    public interface IEqualityComparer<T> { }
    public interface IList<T> : ICollection<T> { }
    public interface IReadOnlyCollection<T> : IEnumerable<T> { }
    public interface IReadOnlyList<T> : IReadOnlyCollection<T> { }

    public class KeyNotFoundException : SystemException { }

    public class List<T> : IList<T>, IReadOnlyList<T>
    {
        public struct Enumerator { }
        public void Add(T item);
    }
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

namespace System.Linq
{
    public static class Enumerable
    {
        public static Collections.Generic.IEnumerable<TResult> Empty<TResult>();
    }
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
