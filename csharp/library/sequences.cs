// Lists, queues and stacks. Their capacity is not modelled, so whatever adds may allocate.
//
// `foreach` calls the members whose names start with two underscores.

namespace System.Collections.Generic
{
    using __Models;

    [WholeBut("AddRange AsReadOnly BinarySearch Capacity ConvertAll CopyTo EnsureCapacity Exists Find"
        + " FindAll FindIndex FindLast FindLastIndex ForEach GetEnumerator GetRange IndexOf InsertRange"
        + " LastIndexOf RemoveAll RemoveRange Reverse Slice Sort ToArray TrimExcess TrueForAll")]
    public class List<T> : IList<T>, IReadOnlyList<T>, ICollection
    {
        public struct Enumerator { }

        int count, version;

        public List(IEnumerable<T> collection);
        public List() { }

        public List(int capacity)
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

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => new Cursor<T>(this);

        public T __At(int position) => Model.Load<T>(this, position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }

    [WholeBut("Capacity Contains CopyTo EnsureCapacity GetEnumerator ToArray TrimExcess TryDequeue TryPeek")]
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

        public T __At(int position) => Model.Load<T>(this, first + position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }

    [WholeBut("Capacity Contains CopyTo EnsureCapacity GetEnumerator ToArray TrimExcess TryPeek TryPop")]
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

        public T __At(int position) => Model.Load<T>(this, count - 1 - position);
        public int __Version() => version;

        public bool __Reaches(int started, int position)
        {
            Model.Check<InvalidOperationException>(version == started);
            return position < Count;
        }
    }
}
