// The interfaces of values and collections.

namespace System
{
    [WholeBut("")] public interface ICloneable { object Clone(); }
    [WholeBut("")] public interface IComparable { int CompareTo(object obj); }
    [WholeBut("")] public interface IComparable<T> { int CompareTo(T other); }
    [WholeBut("")] public interface IDisposable { void Dispose(); }
    [WholeBut("")] public interface IEquatable<T> { bool Equals(T other); }
}

namespace System.Collections
{
    [WholeBut("CopyTo IsSynchronized SyncRoot")] public interface ICollection : IEnumerable { int Count { get; } }
    [WholeBut("")] public interface IEnumerable { IEnumerator GetEnumerator(); }

    [WholeBut("")]
    public interface IEnumerator
    {
        object Current { get; }
        bool MoveNext();
        void Reset();
    }
}

namespace System.Collections.Generic
{
    [WholeBut("")] public interface IComparer<T> { int Compare(T x, T y); }
    [WholeBut("")] public interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
    [WholeBut("")] public interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } }
    [WholeBut("")] public interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
    [WholeBut("")] public interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
    public interface IDictionary<TKey, TValue> { }
    public interface IEqualityComparer<T> { }

    [WholeBut("")]
    public interface ICollection<T> : IEnumerable<T>
    {
        int Count { get; }
        bool IsReadOnly { get; }
        void Add(T item);
        void Clear();
        bool Contains(T item);
        void CopyTo(T[] array, int arrayIndex);
        bool Remove(T item);
    }

    [WholeBut("")]
    public interface IList<T> : ICollection<T>
    {
        T this[int index] { get; set; }
        int IndexOf(T item);
        void Insert(int index, T item);
        void RemoveAt(int index);
    }

    [WholeBut("Create")]
    public abstract class Comparer<T> : IComparer<T>
    {
        protected Comparer() { }
        public static Comparer<T> Default => __Models.DefaultComparer<T>.Instance;
        public abstract int Compare(T x, T y);
    }
}
