// Dictionaries and sets, as lists that are searched from the start.
//
// The order of their entries is not modelled. One that the run has not made may have a comparer,
// which may do anything. Removed entries leave gaps, so to clear an empty one may be a write.

namespace System.Collections.Generic
{
    using __Models;

    [WholeBut(".ctor AlternateLookup Capacity Comparer ContainsValue EnsureCapacity GetAlternateLookup"
        + " GetEnumerator GetObjectData Keys OnDeserialization TrimExcess TryGetAlternateLookup Values")]
    public class Dictionary<TKey, TValue> : IDictionary<TKey, TValue>, ICollection
    {
        public struct Enumerator { }
        public sealed class KeyCollection { }
        public sealed class ValueCollection { }

        // Each key is stored before its value.
        int count;
        bool hasComparer, hasHeldAny;

        public Dictionary() { }

        public Dictionary(int capacity)
        {
            Model.Check<ArgumentOutOfRangeException>(capacity >= 0);
            if (capacity > 0) Model.Reserve(capacity);
        }

        public int Count
        {
            get
            {
                Model.Assume(count >= 0);
                return count;
            }
        }

        public TValue this[TKey key]
        {
            get
            {
                int at = Position(key);
                Model.Check<KeyNotFoundException>(at >= 0);
                return Model.Load<TValue>(this, at + at + 1);
            }
            set
            {
                int at = Position(key);
                if (at < 0) Append(key, value);
                else Model.Store<TValue>(this, at + at + 1, value);
            }
        }

        public void Add(TKey key, TValue value) => Model.Check<ArgumentException>(TryAdd(key, value));
        public bool ContainsKey(TKey key) => Position(key) >= 0;
        public bool Remove(TKey key, out TValue value);

        public bool TryAdd(TKey key, TValue value)
        {
            bool isNew = Position(key) < 0;
            if (isNew) Append(key, value);
            return isNew;
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            int at = Position(key);
            value = at < 0 ? default(TValue) : Model.Load<TValue>(this, at + at + 1);
            return at >= 0;
        }

        public bool Remove(TKey key)
        {
            int at = Position(key);
            if (at < 0) return false;
            count--;
            Model.Store<TKey>(this, at + at, Model.Load<TKey>(this, count + count));
            Model.Store<TValue>(this, at + at + 1, Model.Load<TValue>(this, count + count + 1));
            return true;
        }

        public void Clear()
        {
            if (Count == 0 && !hasHeldAny) return;
            count = 0;
            hasHeldAny = false;
        }

        void Append(TKey key, TValue value)
        {
            Model.Assume(count < int.MaxValue);
            Model.MayAllocate();
            Model.Store<TKey>(this, count + count, key);
            Model.Store<TValue>(this, count + count + 1, value);
            count++;
            hasHeldAny = true;
        }

        int Position(TKey key)
        {
            Model.Check<ArgumentNullException>(key != null);
            return Find(key);
        }

        int Find(TKey key)
        {
            Model.RequireKey<TKey>();
            if (hasComparer) Model.Unmodelled();
            for (int i = 0; i < Count; i++)
            {
                Model.Assume(i >= 0);
                if (Model.IsSame<TKey>(Model.Load<TKey>(this, i + i), key)) return i;
            }
            return -1;
        }
    }

    [WholeBut(".ctor AlternateLookup Capacity Comparer CopyTo CreateSetComparer EnsureCapacity ExceptWith"
        + " GetAlternateLookup GetEnumerator GetObjectData IntersectWith IsProperSubsetOf IsProperSupersetOf"
        + " IsSubsetOf IsSupersetOf OnDeserialization Overlaps RemoveWhere SetEquals SymmetricExceptWith"
        + " TrimExcess TryGetAlternateLookup TryGetValue UnionWith")]
    public class HashSet<T> : ICollection<T>, IReadOnlyCollection<T>
    {
        public struct Enumerator { }

        int count;
        bool hasComparer, hasHeldAny;

        public HashSet() { }

        public HashSet(int capacity)
        {
            Model.Check<ArgumentOutOfRangeException>(capacity >= 0);
            if (capacity > 0) Model.Reserve(capacity);
        }

        public int Count
        {
            get
            {
                Model.Assume(count >= 0);
                return count;
            }
        }

        public bool Contains(T item) => Find(item) >= 0;

        public bool Add(T item)
        {
            if (Contains(item)) return false;
            Model.Assume(count < int.MaxValue);
            Model.MayAllocate();
            Model.Store<T>(this, count++, item);
            hasHeldAny = true;
            return true;
        }

        public bool Remove(T item)
        {
            int at = Find(item);
            if (at >= 0) Model.Store<T>(this, at, Model.Load<T>(this, --count));
            return at >= 0;
        }

        public void Clear()
        {
            if (Count == 0 && !hasHeldAny) return;
            count = 0;
            hasHeldAny = false;
        }

        int Find(T key)
        {
            Model.RequireKey<T>();
            if (hasComparer) Model.Unmodelled();
            for (int i = 0; i < Count; i++)
            {
                Model.Assume(i >= 0);
                if (Model.IsSame<T>(Model.Load<T>(this, i), key)) return i;
            }
            return -1;
        }
    }
}
