// The files of this folder are the part of .NET 10's class library, and of SharpProof.Attributes,
// that the binder knows. They are parsed as one, and never compiled.
//
// Each type has all of its base classes, and only strings and the real numbers have operators of
// their own. Interfaces, members and overloads may be missing, unless an attribute says otherwise:
//
//   [Whole("A B")]      all overloads of these names are listed
//   [WholeBut("A B")]   so are those of every name but these, and the type's interfaces
//
// A body is a model of what a caller can observe. A member without one has a row in
// specifications.toml, or a private sibling whose name ends in "Of", or ends the verifier's model.
// docs/library.md says how each is tested.

namespace __Models
{
    // The verifier gives these their meaning.
    [WholeBut("")]
    public static class Model
    {
        public static void Assume(bool fact);
        public static void Check<TException>(bool condition);
        public static void MayAllocate();
        public static void Unmodelled();
        public static T Any<T>();
        public static string AnyText(int length);

        // Storage inside a collection, without bounds.
        public static T Load<T>(object holder, int index);
        public static void Store<T>(object holder, int index, T value);

        // These end the model unless the type has what they need.
        public static void RequireKey<T>();
        public static void RequireInvariant<T>();
        public static bool IsSame<T>(T first, T second);
        public static bool IsLess<T>(T first, T second);

        public static bool IsSameText(string first, string second)
        {
            if (first == null || second == null) return (object)first == (object)second;
            if (first.Length != second.Length) return false;
            for (int i = 0; i < first.Length; i++)
            {
                if (first[i] != second[i]) return false;
            }
            return true;
        }

        // The copy of something empty is a shared array, which the first use makes.
        public static T[] NoElements<T>()
        {
            MayAllocate();
            T[] shared = Any<T[]>();
            Assume(shared != null && shared.Length == 0);
            return shared;
        }

        public static void Reverse<T>(object holder, int first, int length)
        {
            for (int last = first + length - 1; first < last; first++, last--)
            {
                T held = Load<T>(holder, first);
                Store<T>(holder, first, Load<T>(holder, last));
                Store<T>(holder, last, held);
            }
        }

        // What has this length takes memory, which a run does not have without limit.
        public static void Reserve(int length)
        {
            System.Byte[] unused = new byte[length];
        }
    }

    // T[,]. One that Array.CreateInstance has made need not start at zero.
    [Whole(".ctor this[] Length GetLength")]
    public sealed class Grid<T> : System.Array
    {
        int rows, columns, firstRow, firstColumn;

        public Grid(int rows, int columns)
        {
            Model.Check<System.OverflowException>(rows >= 0 && columns >= 0);
            Model.Reserve(rows);
            Model.Reserve(columns);
            // It may have twice as many elements as an array of one dimension.
            long cells = (long)rows * columns;
            Model.Assume(cells <= uint.MaxValue);
            Model.Reserve(cells < 0x7FFFFFC7 ? (int)cells : 0x7FFFFFC7);
            this.rows = rows;
            this.columns = columns;
        }

        public int Length => checked(GetLength(0) * GetLength(1));

        public int GetLength(int dimension)
        {
            Model.Check<System.IndexOutOfRangeException>(dimension == 0 || dimension == 1);
            int length = dimension == 0 ? rows : columns;
            Model.Assume(length >= 0);
            return length;
        }

        public T this[int row, int column]
        {
            get => Model.Load<T>(this, Offset(row, column));
            set
            {
                Model.RequireInvariant<T>();
                Model.Store<T>(this, Offset(row, column), value);
            }
        }

        int Offset(int row, int column)
        {
            row -= firstRow;
            column -= firstColumn;
            Model.Check<System.IndexOutOfRangeException>((uint)row < (uint)rows && (uint)column < (uint)columns);
            return row * columns + column;
        }
    }

    [WholeBut("")]
    public sealed class DefaultComparer<T> : System.Collections.Generic.Comparer<T>
    {
        public static readonly DefaultComparer<T> Instance = new DefaultComparer<T>();

        public DefaultComparer() { }
        public override int Compare(T x, T y) => Model.IsLess<T>(x, y) ? -1 : Model.IsLess<T>(y, x) ? 1 : 0;
    }

    // The enumerator that all empty lists share behind the interface.
    [WholeBut("")]
    public sealed class EmptyCursor<T> : System.Collections.Generic.IEnumerator<T>
    {
        public static readonly EmptyCursor<T> Instance = new EmptyCursor<T>();

        public EmptyCursor() { }
        public bool MoveNext() => false;
        public void Dispose() { }

        public T Current
        {
            get
            {
                Model.Unmodelled();
                return default(T);
            }
        }
    }

    // That of any other list.
    [WholeBut("")]
    public sealed class Cursor<T> : System.Collections.Generic.IEnumerator<T>
    {
        System.Collections.Generic.List<T> list;
        int version, next;
        T current;
        bool hasCurrent;

        public Cursor(System.Collections.Generic.List<T> list)
        {
            this.list = list;
            version = list.__Version();
        }

        public T Current
        {
            get
            {
                if (!hasCurrent) Model.Unmodelled();
                return current;
            }
        }

        public bool MoveNext()
        {
            hasCurrent = list.__Reaches(version, next);
            if (hasCurrent) current = list.__At(next++);
            return hasCurrent;
        }

        public void Dispose() { }
    }
}

// Naming these tells the binder that a using directive for one brings no extension method of a
// name that taken-names.txt lacks.
namespace System.IO { }
namespace System.Numerics { }
namespace System.Text { }
namespace System.Threading.Tasks { }
