using System.Runtime.InteropServices;

namespace Sharpgate.Host;

/// <summary>The contents of everything reachable from some roots, to compare with later or to write back.</summary>
internal sealed class Snapshot
{
    private readonly Layouts layouts;
    private readonly List<(object? Owner, FieldInfo Field, object? Value)> fields = [];
    private readonly List<(Array Live, Array Saved)> arrays = [];
    private readonly HashSet<object> seen = new(ReferenceEqualityComparer.Instance);
    private readonly Stack<object> pending = [];

    public Snapshot(Layouts layouts, IEnumerable<object?> roots, IEnumerable<FieldInfo> statics, bool complete = true)
    {
        this.layouts = layouts;
        Complete = complete;
        foreach (object? root in roots)
        {
            Reach(root);
        }
        Save(null, statics);
        while (pending.TryPop(out object? next))
        {
            Visit(next);
        }
    }

    /// <summary>False if something reachable could change unseen.</summary>
    public bool Complete { get; private set; }

    public IEnumerable<Array> Arrays => arrays.Select(array => array.Live);

    public bool Reaches(object value) => seen.Contains(value);

    public bool Changed() =>
        fields.Exists(slot => !Same(slot.Field.FieldType, slot.Value, slot.Field.GetValue(slot.Owner)))
        || arrays.Exists(array => !SameElements(array.Live, array.Saved));

    public void Restore()
    {
        foreach ((object? owner, FieldInfo field, object? value) in fields)
        {
            if (!(field.IsStatic && field.IsInitOnly))
            {
                field.SetValue(owner, value);
            }
        }
        foreach ((Array live, Array saved) in arrays)
        {
            Array.Copy(saved, live, saved.Length);
        }
    }

    private void Reach(object? value)
    {
        if (value is not null && !Layouts.IsLeaf(value) && seen.Add(value))
        {
            pending.Push(value);
        }
    }

    private void Visit(object value)
    {
        if (value is Array array)
        {
            arrays.Add((array, (Array)array.Clone()));
            if (!array.GetType().GetElementType()!.IsPrimitive)
            {
                foreach (object? element in array)
                {
                    Reach(element);
                }
            }
        }
        else if (value is Delegate callback)
        {
            Array.ForEach(callback.GetInvocationList(), part => Reach(part.Target));
        }
        else if (layouts.Fields(value.GetType()) is { } layout)
        {
            Save(value, layout.Values);
        }
        else
        {
            Complete = false;
        }
    }

    private void Save(object? owner, IEnumerable<FieldInfo> owned)
    {
        foreach (FieldInfo field in owned)
        {
            object? value = field.GetValue(owner);
            fields.Add((owner, field, value));
            Reach(value);
        }
    }

    private bool SameElements(Array live, Array saved)
    {
        Type element = live.GetType().GetElementType()!;
        return element.IsPrimitive
            ? Bytes(live).SequenceEqual(Bytes(saved))
            : live.Cast<object?>().Zip(saved.Cast<object?>()).All(pair => Same(element, pair.First, pair.Second));
    }

    private static ReadOnlySpan<byte> Bytes(Array primitives) =>
        MemoryMarshal.CreateReadOnlySpan(ref MemoryMarshal.GetArrayDataReference(primitives), Buffer.ByteLength(primitives));

    // Never calls the program's own Equals.
    private bool Same(Type slot, object? before, object? after) => (before, after) switch
    {
        (null, _) or (_, null) => before == after,
        (double a, double b) => BitConverter.DoubleToInt64Bits(a) == BitConverter.DoubleToInt64Bits(b),
        (float a, float b) => BitConverter.SingleToInt32Bits(a) == BitConverter.SingleToInt32Bits(b),
        _ when Layouts.IsLeaf(before) => before.Equals(after),
        _ when !slot.IsValueType => before == after,
        _ => layouts.Fields(before.GetType())?.Values.All(field => Same(field.FieldType, field.GetValue(before), field.GetValue(after))) ?? true,
    };
}
