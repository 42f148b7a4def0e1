using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Sharpgate.Host;

/// <summary>What a run did that its final state need not show, such as a write of the value that was there.</summary>
internal sealed class Effects(Snapshot atEntry)
{
    public Snapshot AtEntry { get; } = atEntry;

    /// <summary>A static field was used, or an object that existed at entry was written.</summary>
    public bool Shared { get; set; }

    /// <summary>Something was written, and it is not known what.</summary>
    public bool Unplaced { get; set; }

    public bool Created { get; set; }
}

/// <summary>What the code that <see cref="EffectMarker"/> adds calls. Each hands on its first argument.</summary>
public static class EffectProbe
{
    private static Effects? Active => Probe.Active?.Effects;

    public static T Keep<T>(T owner, out object? kept)
    {
        kept = owner;
        return owner;
    }

    public static T Wrote<T>(T value, object? owner)
        where T : allows ref struct
    {
        Active?.Shared |= owner is not null && Active.AtEntry.Reaches(owner);
        return value;
    }

    /// <summary>The setter of one of the program's own classes has its own probes.</summary>
    public static T Stored<T>(T value, object? owner)
        where T : allows ref struct => owner is Array || owner?.GetType().Namespace == "System.Collections.Generic" ? Wrote(value, owner) : value;

    public static T WroteThrough<T, TPlace>(T value, in TPlace place)
        where T : allows ref struct
        where TPlace : allows ref struct
    {
        if (Active is { } effects)
        {
            ref byte address = ref Unsafe.As<TPlace, byte>(ref Unsafe.AsRef(in place));
            byte local = 0;
            bool isPlaced = (nuint)Unsafe.ByteOffset(ref local, ref address) < Server.StackBytes;
            foreach (Array array in effects.AtEntry.Arrays)
            {
                long bytes = array.LongLength * RuntimeHelpers.SizeOf(array.GetType().GetElementType()!.TypeHandle);
                if ((ulong)Unsafe.ByteOffset(ref MemoryMarshal.GetArrayDataReference(array), ref address) < (ulong)bytes)
                {
                    effects.Shared = isPlaced = true;
                }
            }
            effects.Unplaced |= !isPlaced;
        }
        return value;
    }

    public static T Unplaced<T>(T value)
        where T : allows ref struct
    {
        Active?.Unplaced = true;
        return value;
    }

    public static T Shared<T>(T value)
        where T : allows ref struct
    {
        Active?.Shared = true;
        return value;
    }

    public static ref T Static<T>(ref T field)
    {
        Active?.Shared = true;
        return ref field;
    }

    public static T Created<T>(T made)
    {
        Active?.Created = true;
        return made;
    }
}
