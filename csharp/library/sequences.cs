// Lists, queues and stacks. Their capacity is not modelled, so whatever adds may allocate.
//
// `foreach` calls the members whose names start with two underscores.

namespace System.Collections.Generic
{
    using __Models;

    [WholeBut("AddRange AsReadOnly BinarySearch Capacity ConvertAll CopyTo EnsureCapacity Exists Find"
        + " FindAll FindIndex FindLast FindLastIndex ForEach GetEnumerator IndexOf InsertRange"
        + " LastIndexOf RemoveAll Slice Sort TrimExcess TrueForAll")]
    public class List<T> : IList<T>, IReadOnlyList<T>, ICollection
    {
        public struct Enumerator { }

        int count, version;

        public List(IEnumerable<T> collection);
        public List() { }

        public List(int capacity)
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

        public T this[int index]
        {
            get
            {
                Model.Check<ArgumentOutOfRangeException>((uint)index < (uint)Count);
                return __At(index);
            }
            set
            {
                Model.Check<ArgumentOutOfRangeException>((uint)index < (uint)Count);
                Model.Store<T>(this, index, value);
                version++;
            }
        }

        public void Add(T item)
        {
            Model.Assume(Count < int.MaxValue);
            Model.MayAllocate();
            Model.Store<T>(this, count++, item);
            version++;
        }

        public void Insert(int index, T item)
        {
            Model.Check<ArgumentOutOfRangeException>((uint)index <= (uint)Count);
            Add(item);
            for (int i = count - 1; i > index; i--) Model.Store<T>(this, i, __At(i - 1));
            Model.Store<T>(this, index, item);
        }

        public void RemoveAt(int index)
        {
            Model.Check<ArgumentOutOfRangeException>((uint)index < (uint)Count);
            count--;
            for (int i = index; i < count; i++) Model.Store<T>(this, i, __At(i + 1));
            version++;
        }

        public bool Remove(T item)
        {
            int index = IndexOf(item);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void Clear()
        {
            count = 0;
            version++;
        }

        public bool Contains(T item) => IndexOf(item) >= 0;

        public int IndexOf(T item)
        {
            for (int i = 0; i < Count; i++)
            {
                Model.Assume(i >= 0);
                if (Model.IsSame<T>(__At(i), item)) return i;
            }
            return -1;
        }

        public List<T> GetRange(int index, int count)
        {
            CheckRange(index, count);
            List<T> part = new List<T>(count);
            for (int i = 0; i < count; i++) Model.Store<T>(part, i, __At(index + i));
            part.count = count;
            return part;
        }

        public void RemoveRange(int index, int count)
        {
            CheckRange(index, count);
            if (count == 0) return;
            this.count -= count;
            for (int i = index; i < this.count; i++) Model.Store<T>(this, i, __At(i + count));
            version++;
        }

        public void Reverse() => Reverse(0, Count);

        public void Reverse(int index, int count)
        {
            CheckRange(index, count);
            Model.Reverse<T>(this, index, count);
            version++;
        }

        public T[] ToArray()
        {
            if (Count == 0) return Model.NoElements<T>();
            T[] copy = new T[count];
            for (int i = 0; i < copy.Length; i++) Model.Store<T>(copy, i, __At(i));
            return copy;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator()
        {
            if (Count == 0) return EmptyCursor<T>.Instance;
            return new Cursor<T>(this);
        }

        void CheckRange(int index, int length)
        {
            Model.Check<ArgumentOutOfRangeException>(index >= 0 && length >= 0);
            Model.Check<ArgumentException>(length <= Count - index);
        }

        public T __At(int position) => Model.Load<T>(this, position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }

    [WholeBut("Capacity CopyTo EnsureCapacity GetEnumerator TrimExcess")]
    public class Queue<T> : IReadOnlyCollection<T>, ICollection
    {
        public struct Enumerator { }

        int count, first, version;

        public Queue(IEnumerable<T> collection);
        public Queue() { }

        public Queue(int capacity)
        {
            Model.Check<ArgumentOutOfRangeException>(capacity >= 0);
            Model.Reserve(capacity);
        }

        public int Count
        {
            get
            {
                Model.Assume(count >= 0);
                return count;
            }
        }

        public void Enqueue(T item)
        {
            Model.Assume(Count < int.MaxValue);
            Model.MayAllocate();
            Model.Store<T>(this, first + count++, item);
            version++;
        }

        public T Peek()
        {
            Model.Check<InvalidOperationException>(Count > 0);
            return __At(0);
        }

        public T Dequeue()
        {
            T item = Peek();
            first++;
            count--;
            version++;
            return item;
        }

        public void Clear()
        {
            count = 0;
            version++;
        }

        public bool TryPeek(out T result)
        {
            bool hasAny = Count > 0;
            result = hasAny ? __At(0) : default(T);
            return hasAny;
        }

        public bool TryDequeue(out T result)
        {
            bool hasAny = Count > 0;
            result = hasAny ? Dequeue() : default(T);
            return hasAny;
        }

        public bool Contains(T item)
        {
            for (int i = 0; i < Count; i++)
            {
                if (Model.IsSame<T>(__At(i), item)) return true;
            }
            return false;
        }

        public T[] ToArray()
        {
            if (Count == 0) return Model.NoElements<T>();
            T[] copy = new T[count];
            for (int i = 0; i < copy.Length; i++) Model.Store<T>(copy, i, __At(i));
            return copy;
        }

        public T __At(int position) => Model.Load<T>(this, first + position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }

    [WholeBut("Capacity CopyTo EnsureCapacity GetEnumerator TrimExcess")]
    public class Stack<T> : IReadOnlyCollection<T>, ICollection
    {
        public struct Enumerator { }

        int count, version;

        public Stack(IEnumerable<T> collection);
        public Stack() { }

        public Stack(int capacity)
        {
            Model.Check<ArgumentOutOfRangeException>(capacity >= 0);
            Model.Reserve(capacity);
        }

        public int Count
        {
            get
            {
                Model.Assume(count >= 0);
                return count;
            }
        }

        public void Push(T item)
        {
            Model.Assume(Count < int.MaxValue);
            Model.MayAllocate();
            Model.Store<T>(this, count++, item);
            version++;
        }

        public T Peek()
        {
            Model.Check<InvalidOperationException>(Count > 0);
            return __At(0);
        }

        public T Pop()
        {
            T item = Peek();
            count--;
            version++;
            return item;
        }

        public void Clear()
        {
            count = 0;
            version++;
        }

        public bool TryPeek(out T result)
        {
            bool hasAny = Count > 0;
            result = hasAny ? __At(0) : default(T);
            return hasAny;
        }

        public bool TryPop(out T result)
        {
            bool hasAny = Count > 0;
            result = hasAny ? Pop() : default(T);
            return hasAny;
        }

        public bool Contains(T item)
        {
            for (int i = 0; i < Count; i++)
            {
                if (Model.IsSame<T>(__At(i), item)) return true;
            }
            return false;
        }

        public T[] ToArray()
        {
            if (Count == 0) return Model.NoElements<T>();
            T[] copy = new T[count];
            for (int i = 0; i < copy.Length; i++) Model.Store<T>(copy, i, __At(i));
            return copy;
        }

        public T __At(int position) => Model.Load<T>(this, count - 1 - position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }
}
