using System;

namespace SharpProof.Attributes;

// The constructors accept anything: a bad argument is for the verifier to report, and must not
// break a program that reflects over its own attributes.

internal static class Targets
{
    public const AttributeTargets Member =
        AttributeTargets.Method | AttributeTargets.Constructor | AttributeTargets.Property;

    public const AttributeTargets Declaration =
        Member | AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface | AttributeTargets.Assembly;

    public const AttributeTargets Value = AttributeTargets.Parameter | AttributeTargets.ReturnValue;
}

/// <summary>Claims that the member has no observable effect.</summary>
[AttributeUsage(Targets.Member, Inherited = false)]
public sealed class EnforcePureAttribute : Attribute;

/// <summary>Claims that the member allocates nothing on the heap.</summary>
[AttributeUsage(Targets.Member, Inherited = false)]
public sealed class ZeroAllocationsAttribute : Attribute;

/// <summary>Claims that no exception leaves the member.</summary>
[AttributeUsage(Targets.Member, Inherited = false)]
public sealed class DoesNotThrowAttribute : Attribute;

/// <summary>Claims that the member uses no capability but these.</summary>
[AttributeUsage(Targets.Member, Inherited = false)]
public sealed class AllowedCapabilitiesAttribute(SharpProofCapability capabilities) : Attribute
{
    public SharpProofCapability Capabilities { get; } = capabilities;
}

/// <summary>Claims that only these exceptions and their subclasses leave the member.</summary>
[AttributeUsage(Targets.Member, AllowMultiple = true, Inherited = false)]
public sealed class AllowedExceptionsAttribute(params Type[] exceptionTypes) : Attribute
{
    public Type[] ExceptionTypes { get; } = exceptionTypes;
}

/// <summary>States the member's effects.</summary>
[AttributeUsage(Targets.Member, AllowMultiple = true, Inherited = false)]
public sealed class EffectContractAttribute(SharpProofEffect effects) : Attribute
{
    public SharpProofEffect Effects { get; } = effects;
    public SharpProofCapability Capabilities { get; set; }
    public Type[] ThrownExceptions { get; set; } = [];
    public bool IsDeterministic { get; set; }
    public bool Complete { get; set; }
    public bool PreconditionFree { get; set; }
}

/// <summary>The value is not null.</summary>
[AttributeUsage(Targets.Value, Inherited = false)]
public sealed class NotNullAttribute : Attribute;

/// <summary>The value is greater than zero.</summary>
[AttributeUsage(Targets.Value, Inherited = false)]
public sealed class PositiveAttribute : Attribute;

/// <summary>The value lies between two inclusive bounds.</summary>
[AttributeUsage(Targets.Value, Inherited = false)]
public sealed class InRangeAttribute(long minimum, long maximum) : Attribute
{
    public long Minimum { get; } = minimum;
    public long Maximum { get; } = maximum;
}

/// <summary>Marks a static class as holding the contracts of another type.</summary>
[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class ContractForAttribute(Type targetType) : Attribute
{
    public Type TargetType { get; } = targetType;
}

/// <summary>The declaration's contracts are taken without proof.</summary>
[AttributeUsage(Targets.Declaration, Inherited = false)]
public sealed class SharpProofTrustedAttribute(string reason) : Attribute
{
    public string Reason { get; } = reason;
}

/// <summary>The declaration is not reported on.</summary>
[AttributeUsage(Targets.Declaration, AllowMultiple = true, Inherited = false)]
public sealed class SharpProofSuppressAttribute(string reason) : Attribute
{
    public string Reason { get; } = reason;
}
