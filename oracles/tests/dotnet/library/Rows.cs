// Each public static method is a row. Its parameters' types choose its inputs: see `boundaries`.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using static Parts;

// The interpreter must give .NET's result, or its exception's very class.
static class Exact
{
    public static bool Same(byte k, byte j) { object a = new object(), b = k == j ? a : new object(); return object.ReferenceEquals(k == 0 ? null : a, j < 2 ? null : b); }

    public static int IntOrder(int a, int b) => a.CompareTo(b) * 2 + (a.Equals(b) ? 1 : 0);
    public static int UIntOrder(uint a, uint b) => a.CompareTo(b) * 2 + (a.Equals(b) ? 1 : 0);
    public static int LongOrder(long a, long b) => a.CompareTo(b) * 2 + (a.Equals(b) ? 1 : 0);
    public static int ULongOrder(ulong a, ulong b) => a.CompareTo(b) * 2 + (a.Equals(b) ? 1 : 0);
    public static int IntCompared(int a, int b) => Comparer<int>.Default.Compare(a, b);
    public static int ULongCompared(ulong a, ulong b) => ((IComparer<ulong>)Comparer<ulong>.Default).Compare(a, b);
    public static int OwnCompared(int a) => ((Comparer<int>)new Backwards()).Compare(a, 1);

    public static int IntExtremes(int a, int b) => Math.Max(a, b) * 3 + Math.Min(a, b);
    public static uint UIntExtremes(uint a, uint b) => Math.Max(a, b) * 3 + Math.Min(a, b);
    public static long LongExtremes(long a, long b) => Math.Max(a, b) * 3 + Math.Min(a, b);
    public static ulong ULongExtremes(ulong a, ulong b) => Math.Max(a, b) * 3 + Math.Min(a, b);
    public static int IntSign(int a) => Math.Sign(a);
    public static int LongSign(long a) => Math.Sign(a);
    public static int IntAbs(int a) => Math.Abs(a);
    public static long LongAbs(long a) => Math.Abs(a);
    public static int IntClamp(int a, int b, int c) => Math.Clamp(a, b, c);
    public static long LongClamp(long a, long b, long c) => Math.Clamp(a, b, c);
    public static int Reals(int a) { double d = a; _ = Math.Pow(Math.Sqrt(d), Math.Log(d)) + Math.Max(Math.Floor(d), Math.Min(Math.Ceiling(d), Math.Abs(d / 0))); return 0; }
    public static long FromShort(byte k, short a) => k == 0 ? Convert.ToInt16(a) : k == 1 ? Convert.ToInt32(a) : k == 2 ? Convert.ToInt64(a) : Convert.ToUInt32(a);
    public static long FromInt(byte k, int a) => k == 0 ? Convert.ToInt16(a) : k == 1 ? Convert.ToInt32(a) : k == 2 ? Convert.ToInt64(a) : Convert.ToUInt32(a);
    public static long FromUInt(byte k, uint a) => k == 0 ? Convert.ToInt16(a) : k == 1 ? Convert.ToInt32(a) : k == 2 ? Convert.ToInt64(a) : Convert.ToUInt32(a);
    public static long FromLong(byte k, long a) => k == 0 ? Convert.ToInt16(a) : k == 1 ? Convert.ToInt32(a) : k == 2 ? Convert.ToInt64(a) : Convert.ToUInt32(a);

    public static int CharKind(char c) => (char.IsDigit(c) ? 1 : 0) + (char.IsLower(c) ? 2 : 0) + (char.IsUpper(c) ? 4 : 0) + (char.IsLetter(c) ? 8 : 0) + (char.IsLetterOrDigit(c) ? 16 : 0) + (char.IsWhiteSpace(c) ? 32 : 0);
    public static int TextLength(byte k) => Text(k).Length;
    public static char TextAt(byte k, int a) => Text(k)[a];
    public static bool TextIsEmpty(byte k) => string.IsNullOrEmpty(Text(k));
    public static bool TextIsBlank(ushort k) => string.IsNullOrWhiteSpace(k switch { 0 => null, 1 => "", 2 => " \t\n\v\f\r", 3 => "\b", 4 => "\u000e", 5 => "\u001c", 6 => "\u001f", 7 => "!", 8 => "\u007f", 9 => "\0", 10 => " a", _ => "a " });
    public static bool TextIsWideEnough(byte k) => (object)Text(k).PadLeft(0) == (object)Text(k).PadRight(Text(k).Length, 'x');
    public static long TextCopied(byte k) { long all = 1; foreach (char c in Text(k == 1 ? 3 : k).ToCharArray()) all = all * 200 + c; return all; }
    public static long TextWalked(byte k) { long all = 1; foreach (char c in Text(k)) all = all * 200 + c; return all; }

    public static long ArrayCleared(byte k) { var x = Ints(k); Array.Clear(x); return Digits(x); }
    public static long ArrayPartCleared(byte k, int a, int b) { var x = Ints(k); Array.Clear(x, a, b); return Digits(x); }
    public static int ArrayOfStructsCleared() { var x = new Pair[2]; x[0].First = 4; x[1].First = 5; Array.Clear(x, 0, 1); return x[0].First + x[1].First; }
    public static long ArrayCopied(byte k, byte j, int a) { int[] x = Ints(k), y = j == 0 ? null : new int[j]; Array.Copy(x, y, a); return Digits(y); }
    public static long ArrayPartCopied(int a, int b, int c) { var y = new int[2]; Array.Copy(Ints(3), a, y, b, c); return Digits(y); }
    public static long ArrayNullCopied(byte k, sbyte a, sbyte b) { Array.Copy(Ints(k & 1), a, Ints(k & 2), a, b); return 0; }
    public static long ArrayShifted(byte k, byte j, byte n) { int[] x = { 1, 2, 3, 4, 5 }; if (k != j) Array.Copy(x, k, x, j, n); return Digits(x); }
    public static int ArrayOfStructsCopied() { Pair[] x = new Pair[1], y = new Pair[1]; x[0].First = 4; Array.Copy(x, y, 1); x[0].First = 5; return y[0].First; }
    public static long ArrayFilled(byte k) { var x = Ints(k); Array.Fill(x, 7); return Digits(x); }
    public static int ArraySearched(byte k, int a) => Array.IndexOf(k == 2 ? new[] { 3, 1, 1 } : Ints(k), a);
    public static int ArrayOfTextSearched(byte k) => Array.IndexOf(new string[] { "abd", "ab", null, "abc", "a" }, Text(k));
    public static long ArrayReversed(byte k) { var x = Ints(k); Array.Reverse(x); return Digits(x); }
    public static long ArrayPartReversed(byte k, int a, int b) { var x = Ints(k); Array.Reverse(x, a, b); return Digits(x); }
    public static long ArrayResized(byte k, sbyte n) { int[] x = Ints(k), old = x; Array.Resize(ref x, n); return Digits(x) * (x == old ? -1 : 1); }

    public static int GridMade(sbyte n, sbyte m) { var g = new int[n, m]; return g.Length * 100 + g.GetLength(0) * 10 + g.GetLength(1); }
    public static int GridTooLong() => new byte[46341, 46341].Length;
    public static int GridDimension(int a) => new int[2, 3].GetLength(a);
    public static int GridRead(int a, int b) => Grid()[a, b];
    public static int GridWritten(int a, int b) { var g = Grid(); g[a, b] = 9; g[1, 0] += 2; return g[0, 2] * 100 + g[1, 0] * 10 + g[1, 2]; }
    public static int GridNull(byte k) { int[,] g = null; return k == 0 ? g.Length : k == 1 ? g.GetLength(2) : k == 2 ? g[0, 0] : g[0, 0] = 1 / (k - 3); }

    public static int Capacity(byte k, sbyte n) => k == 0 ? new List<int>((int)n).Count : k == 1 ? new Queue<int>((int)n).Count : new Stack<int>((int)n).Count;
    public static int TableCapacity(byte k, sbyte n) => k == 0 ? new Dictionary<int, int>((int)n).Count : new HashSet<int>((int)n).Count;
    public static int ListAt(byte n, int a) => ListOf(n)[a];
    public static long ListSet(byte n, int a) { var l = ListOf(n); l[a] = 9; return Digits(l); }
    public static long ListInserted(byte n, int a) { var l = ListOf(n); l.Insert(a, 9); return Digits(l); }
    public static long ListRemovedAt(byte n, int a) { var l = ListOf(n); l.RemoveAt(a); return Digits(l); }
    public static long ListRemoved(byte n, int a) { var l = ListOf(n); l.Add(1); return (l.Remove(a) ? 1 : -1) * Digits(l); }
    public static long ListPart(byte n, int a, int b) { var l = ListOf(n); var part = l.GetRange(a, b); part.Add(9); return Digits(part) * 10000 + Digits(l); }
    public static long ListPartRemoved(byte n, int a, int b) { var l = ListOf(n); l.RemoveRange(a, b); return Digits(l); }
    public static long ListReversed(byte n) { var l = ListOf(n); l.Reverse(); return Digits(l); }
    public static long ListPartReversed(byte n, int a, int b) { var l = ListOf(n); l.Reverse(a, b); return Digits(l); }
    public static long Copies(byte n) => (Digits(ListOf(n + 1).ToArray()) * 100000 + Digits(QueueOf(n + 1).ToArray())) * 100000 + Digits(StackOf(n + 1).ToArray());
    public static long ListCleared(byte n) { var l = ListOf(n); l.Clear(); l.Add(7); return Digits(l); }
    public static int ListSearched(byte n, int a) { var l = ListOf(n); l.Add(1); l.Add(0); l.RemoveAt(n + 1); return l.IndexOf(a) * 2 + (l.Contains(a) ? 1 : 0); }
    public static int ListOfTextSearched(byte k) => new List<string> { "abd", "abc", null, "" }.IndexOf(Text(k));
    public static int ListOfStructs() { var p = new Pair { First = 1 }; var l = new List<Pair> { p }; p.First = 2; l.Add(p); p = l[0]; p.First = 7; return l[0].First * 10 + l[1].First; }
    public static long ListBehindInterfaces(byte n) { IList<int> l = ListOf(n); l.Insert(0, 5); l[1] = 6; l.Add(l[0]); return l.Count + Digits((List<int>)l); }
    public static int ListReadOnly(int a) { IReadOnlyList<int> l = ListOf(2); return l[a] * 10 + l.Count; }
    public static long ListChangedMidway(byte n, byte j, ushort k) { var l = ListOf(n); long all = 1; foreach (int it in l) { all = all * 10 + it; if (it == j) Change(l, k); } return all; }
    public static long ListBoxedChangedMidway(byte n, byte j, ushort k) { var l = ListOf(n); long all = 1; foreach (int it in (IEnumerable<int>)l) { all = all * 10 + it; if (it == j) Change(l, k); } return all; }
    public static bool ListChangedFirst(byte n, ushort k) { var l = ListOf(n); var e = ((IEnumerable<int>)l).GetEnumerator(); Change(l, k); return e.MoveNext(); }
    public static bool ListChangedLast(byte n, ushort k) { var l = ListOf(n); var e = ((IEnumerable<int>)l).GetEnumerator(); while (e.MoveNext()) { } Change(l, k); return e.MoveNext(); }
    public static int ListCursorKept(ushort k) { var l = ListOf(2); var e = ((IEnumerable<int>)l).GetEnumerator(); e.MoveNext(); Change(l, k); e.Dispose(); return e.Current; }
    public static int NullWalked(byte k) { if (k == 0) foreach (int it in (List<int>)null) { } else if (k == 1) foreach (int it in (Queue<int>)null) { } else foreach (int it in (Stack<int>)null) { } return 0; }

    public static long QueueTaken(byte n, byte j) { var q = QueueOf(n); long all = 1; for (int i = 0; i < j; i++) all = all * 10 + q.Dequeue(); q.Enqueue(9); foreach (int it in q) all = all * 10 + it; return all * 10 + q.Count; }
    public static int QueuePeeked(byte n) { var q = QueueOf(n); return q.Peek() * 10 + q.Count; }
    public static int QueueTried(byte n) { var q = QueueOf(n); int a = 9, b = 9; return (q.TryDequeue(out a) ? 1000 : 0) + (q.TryPeek(out b) ? 2000 : 0) + a * 100 + b * 10 + q.Count; }
    public static bool QueueSearched(byte n, int a) { var q = QueueOf(n + 1); q.Dequeue(); return q.Contains(a); }
    public static int QueueCleared(byte n) { var q = QueueOf(n + 1); q.Dequeue(); q.Clear(); q.Enqueue(7); return q.Peek() * 10 + q.Count; }
    public static long QueueChangedMidway(byte n, byte j, ushort k) { var q = QueueOf(n); long all = 1; foreach (int it in q) { all = all * 10 + it; if (it == j) Change(q, k); } return all; }
    public static long StackTaken(byte n, byte j) { var s = StackOf(n); long all = 1; for (int i = 0; i < j; i++) all = all * 10 + s.Pop(); s.Push(9); foreach (int it in s) all = all * 10 + it; return all * 10 + s.Count; }
    public static int StackPeeked(byte n) { var s = StackOf(n); return s.Peek() * 10 + s.Count; }
    public static int StackTried(byte n) { var s = StackOf(n); int a = 9, b = 9; return (s.TryPop(out a) ? 1000 : 0) + (s.TryPeek(out b) ? 2000 : 0) + a * 100 + b * 10 + s.Count; }
    public static bool StackSearched(byte n, int a) { var s = StackOf(n + 1); s.Pop(); return s.Contains(a); }
    public static int StackCleared(byte n) { var s = StackOf(n); s.Clear(); s.Push(7); return s.Peek() * 10 + s.Count; }
    public static long StackChangedMidway(byte n, byte j, ushort k) { var s = StackOf(n); long all = 1; foreach (int it in s) { all = all * 10 + it; if (it == j) Change(s, k); } return all; }

    public static long TableAt(byte n, int a) => TableOf(n)[a];
    public static long TableSet(byte n, int a) { var d = TableOf(n); d[a] = 9; return Digits(d); }
    public static long TableAdded(byte n, int a) { var d = TableOf(n); d.Add(a, 9); return Digits(d); }
    public static long TableTried(byte n, int a) { var d = TableOf(n); return (d.TryAdd(a, 9) ? 1 : -1) * Digits(d); }
    public static long TableRemoved(byte n, int a) { var d = TableOf(n); bool had = d.Remove(a); d[0] = 8; return (had ? 1 : -1) * Digits(d); }
    public static long TableCleared(byte n) { var d = TableOf(n); d.Clear(); d[2] = 9; return Digits(d); }
    public static long TableSearched(byte n, int a) { var d = TableOf(n); long found = 9; return (d.TryGetValue(a, out found) ? 10 : 20) + (d.ContainsKey(a) ? 100 : 200) + found; }
    public static int TableOfText(byte k, ushort j) { var d = new Dictionary<string, int>(); if (j < 6) d["abc"] = 1; string key = Text(k); return (j % 6) switch { 0 => d[key], 1 => d[key] = 2, 2 => d.ContainsKey(key) ? 1 : 0, 3 => d.Remove(key) ? 1 : 0, 4 => d.TryAdd(key, 2) ? 1 : 0, _ => d.TryGetValue(key, out int it) ? it : -1 }; }
    public static long SetAdded(byte n, int a) { var s = SetOf(n); return (s.Add(a) ? 1 : -1) * Digits(s); }
    public static long SetRemoved(byte n, int a) { var s = SetOf(n); bool had = s.Remove(a); s.Add(0); return (had ? 1 : -1) * Digits(s); }
    public static long SetCleared(byte n) { var s = SetOf(n); s.Clear(); s.Add(2); return Digits(s); }
    public static int SetOfText(byte k) { var s = new HashSet<string> { null, "abc", "b" }; return (s.Add(Text(k)) ? 10 : 20) + s.Count; }

    public static int Throws(byte k) => throw (k == 0 ? new Exception() : k == 1 ? new Exception("a") : new Exception("a", new Exception()));
    public static int ThrowsApplication(byte k) => throw (k == 0 ? new ApplicationException() : k == 1 ? new ApplicationException("a") : new ApplicationException("a", new Exception()));
    public static int ThrowsSystem(byte k) => throw (k == 0 ? new SystemException() : k == 1 ? new SystemException("a") : new SystemException("a", new Exception()));
    public static int ThrowsArgument(byte k) => throw (k == 0 ? new ArgumentException() : k == 1 ? new ArgumentException("a") : k == 2 ? new ArgumentException("a", new Exception()) : new ArgumentException("a", "a"));
    public static int ThrowsArgumentNull(byte k) => throw (k == 0 ? new ArgumentNullException() : k == 1 ? new ArgumentNullException("a") : new ArgumentNullException("a", "a"));
    public static int ThrowsArgumentOutOfRange(byte k) => throw (k == 0 ? new ArgumentOutOfRangeException() : k == 1 ? new ArgumentOutOfRangeException("a") : new ArgumentOutOfRangeException("a", "a"));
    public static int ThrowsArithmetic(byte k) => throw (k == 0 ? new ArithmeticException() : new ArithmeticException("a"));
    public static int ThrowsDivideByZero(byte k) => throw (k == 0 ? new DivideByZeroException() : new DivideByZeroException("a"));
    public static int ThrowsOverflow(byte k) => throw (k == 0 ? new OverflowException() : new OverflowException("a"));
    public static int ThrowsFormat(byte k) => throw (k == 0 ? new FormatException() : new FormatException("a"));
    public static int ThrowsIndexOutOfRange(byte k) => throw (k == 0 ? new IndexOutOfRangeException() : new IndexOutOfRangeException("a"));
    public static int ThrowsInvalidCast(byte k) => throw (k == 0 ? new InvalidCastException() : new InvalidCastException("a"));
    public static int ThrowsNotImplemented(byte k) => throw (k == 0 ? new NotImplementedException() : new NotImplementedException("a"));
    public static int ThrowsNotSupported(byte k) => throw (k == 0 ? new NotSupportedException() : new NotSupportedException("a"));
    public static int ThrowsNullReference(byte k) => throw (k == 0 ? new NullReferenceException() : new NullReferenceException("a"));
    public static int ThrowsInvalidOperation(byte k) => throw (k == 0 ? new InvalidOperationException() : k == 1 ? new InvalidOperationException("a") : new InvalidOperationException("a", new Exception()));
    public static int ThrowsObjectDisposed() => throw new ObjectDisposedException("a");
    public static int ThrowsKeyNotFound(byte k) => throw (k == 0 ? new KeyNotFoundException() : new KeyNotFoundException("a"));
    public static int ThrowsOwn() => throw new OwnException();
}

// The model leaves the value open. A proof must allow .NET's result, and must not allow another.
static class Bounded
{
    public static int TextRepeated(sbyte n) => new string('a', (int)n).Length;
    public static int TextOfChars(byte k) => new string(k == 0 ? null : new char[k - 1]).Length;
    public static int TextPaddedLeft(byte k, sbyte n) => (k < 3 ? Text(k).PadLeft(n) : "ab".PadLeft(n, 'x')).Length;
    public static int TextPaddedRight(byte k, sbyte n) => (k < 3 ? Text(k).PadRight(n) : "ab".PadRight(n, 'x')).Length;
    public static int TextEnd(byte k, int a) => Text(k).Substring(a).Length;
    public static int TextPart(int a, int b) => "abc".Substring(a, b).Length;
    public static bool TextJoined(byte k) => string.Concat(Text(k), Text(k & 2)) == null;
    public static int TextOfChar() => Convert.ToString('a').Length;
    public static int TextInserted(byte k, int a) => "ab".Insert(a, Text(k)).Length;
    public static int TextCut(int a) => "ab".Remove(a).Length;
    public static int TextPartCut(int a, int b) => "abc".Remove(a, b).Length;
    public static int NothingCopied(byte k) => NoChars(k).Length;
    public static int NoElements() => Array.Empty<int>().Length;
    public static bool NoItems() => Enumerable.Empty<int>() == null;
}

// The verifier may know nothing here, but what it knows must be true.
static class Open
{
    public static bool WideBlank(byte k) => string.IsNullOrWhiteSpace(k == 0 ? "\u0085" : k == 1 ? "\u0080" : "\u3000");
    public static bool TextIsItself(byte k) => (object)"abc".Substring(k) == (object)"abc";
    public static bool TextIsShared() => (object)new string('a', 0) == (object)"";
    public static bool CopiesAreShared(byte k, byte j) => NoChars(k) == NoChars(j);
    public static bool NoCharsAreShared(byte k) => NoChars(k) == Array.Empty<char>();
    public static bool WideChar(ushort k) { char c = k % 2 == 0 ? '\u00e9' : '\u0660'; return (k / 2) switch { 0 => char.IsDigit(c), 1 => char.IsLower(c), 2 => char.IsUpper(c), 3 => char.IsLetter(c), 4 => char.IsLetterOrDigit(c), _ => char.IsWhiteSpace(c) }; }
    public static bool CovariantReversed() { object[] x = new string[] { "a", null }; Array.Reverse(x); return x[0] == null; }
    public static int NarrowCompared(byte k) => Comparer<byte>.Default.Compare(k, 1);
    public static int TextCompared() => Comparer<string>.Default.Compare("a", null);
    public static long CopiedInPlace(byte n) { var x = Ints(3); Array.Copy(x, x, n); return Digits(x); }
    public static int CovariantFilled() { Array.Fill<object>(new string[1], new object()); return 0; }
    public static int CovariantCopied() { object[] x = { new object() }, y = new string[1]; Array.Copy(x, y, 1); return 0; }
    public static int CovariantResized() { object[] x = new string[1]; Array.Resize(ref x, 2); x[0] = new object(); return 0; }
    public static int CovariantGrid() { var g = (object[,])(object)new string[1, 1]; g[0, 0] = new object(); return 0; }
    public static uint PosingCopied() { var y = new uint[1]; Array.Copy((uint[])(object)new[] { -1 }, y, 1); return y[0]; }
    public static int PosingSearched() => Array.IndexOf((uint[])(object)new[] { 0, -1 }, uint.MaxValue);
    public static uint PosingGrid() => ((uint[,])(object)Grid())[1, 1];
    public static long Widened() { var y = new long[1]; Array.Copy(new[] { -1 }, y, 1); return y[0]; }
    public static int RealSearched() => new List<double> { 0.0 / 0 }.IndexOf(0.0 / 0);
    public static int OwnEqualsSearched() => new List<object> { new Alike() }.IndexOf(new Alike());
    public static bool OwnEqualsKept() => new HashSet<Alike> { new Alike() }.Add(new Alike());
    public static int CursorOutside(byte n, byte j) { var e = ((IEnumerable<int>)ListOf(n & 1)).GetEnumerator(); for (int i = 0; i < j; i++) e.MoveNext(); return e.Current; }
    public static bool CursorReset() { var e = ((IEnumerable<int>)ListOf(1)).GetEnumerator(); e.MoveNext(); e.Reset(); return e.MoveNext(); }
    public static bool CursorUntyped() => ((IEnumerator)((IEnumerable<int>)ListOf(1)).GetEnumerator()).Current == null;
    public static bool CursorIsShared() => ((IEnumerable<int>)new List<int>()).GetEnumerator() == ((IEnumerable<int>)new List<int>()).GetEnumerator();
    public static int ListUntyped() { ICollection l = ListOf(2); return l.Count; }
    public static int QueueBoxed() { foreach (int it in (IEnumerable<int>)QueueOf(2)) return it; return 0; }
    public static int GridWalked() { int all = 0; foreach (int it in Grid()) all = all * 10 + it; return all; }
    public static bool ListIsVariant() => (object)new List<string>() is IEnumerable<object>;
    public static bool TableIsEnumerable() => (object)new Dictionary<int, int>() is IEnumerable;
    public static bool TextIsEnumerable() => (object)"a" is IEnumerable<char>;
    public static bool ArrayIsList() => (object)new int[1] is IList<uint>;
    public static bool GridIsCollection() => (object)new int[1, 1] is ICollection;
    public static bool GridIsPosing() => (object)new int[1, 1] is uint[,];
    public static bool GridIsVariant() => (object)new string[1, 1] is object[,];
    public static bool ComparerIsVariant() => (object)Comparer<object>.Default is IComparer<string>;
}

static class Parts
{
    internal struct Pair { internal int First; }
    internal sealed class Backwards : Comparer<int> { internal Backwards() : base() { } public override int Compare(int x, int y) => y.CompareTo(x); }
    internal sealed class OwnException : InvalidOperationException { }
    internal sealed class Alike { public override bool Equals(object other) => true; public override int GetHashCode() => 0; }

    internal static string Text(int k) => k == 0 ? null : k == 1 ? "" : k == 2 ? "a" : "abc";
    internal static int[] Ints(int k) => k == 0 ? null : k == 1 ? new int[0] : k == 2 ? new[] { 1 } : new[] { 1, 2, 3 };
    internal static char[] NoChars(int k) => k == 0 ? new List<char>().ToArray() : k == 1 ? new Queue<char>().ToArray() : k == 2 ? new Stack<char>().ToArray() : "".ToCharArray();
    internal static int[,] Grid() { var g = new int[2, 3]; for (int i = 0; i < 6; i++) g[i / 3, i % 3] = i + 1; return g; }
    internal static List<int> ListOf(int n) { var l = new List<int>(); while (l.Count < n) l.Add(l.Count + 1); return l; }
    internal static Queue<int> QueueOf(int n) { var q = new Queue<int>(); while (q.Count < n) q.Enqueue(q.Count + 1); return q; }
    internal static Stack<int> StackOf(int n) { var s = new Stack<int>(); while (s.Count < n) s.Push(s.Count + 1); return s; }
    internal static HashSet<int> SetOf(int n) { var s = new HashSet<int>(); while (s.Count < n) s.Add(s.Count + 1); return s; }
    internal static Dictionary<int, long> TableOf(int n) { var d = new Dictionary<int, long>(); while (d.Count < n) d.Add(d.Count + 1, d.Count + 4); return d; }

    internal static long Digits(int[] x) { long all = 1; foreach (int it in x) all = all * 10 + it; return all; }
    internal static long Digits(List<int> l) { long all = 1; foreach (int it in l) all = all * 10 + it; return all; }
    internal static long Digits(HashSet<int> s) { long all = s.Count + 1; for (int i = -1; i < 4; i++) all = all * 10 + (s.Contains(i) ? 1 : 0); return all; }
    internal static long Digits(Dictionary<int, long> d) { long all = d.Count + 1; for (int i = -1; i < 4; i++) all = all * 10 + (d.ContainsKey(i) ? d[i] : 0); return all; }

    // Some of these fail or change nothing, which a running enumerator may or may not notice.
    internal static void Change(List<int> l, int k)
    {
        if (k == 1) l.Add(7);
        if (k == 2) l[0] = l[0];
        if (k == 3) l.Insert(0, 7);
        if (k == 4) l.RemoveAt(0);
        if (k == 5) l.Remove(1);
        if (k == 6) l.Remove(7);
        if (k == 7) l.Clear();
        if (k == 8) try { l.RemoveAt(7); } catch (ArgumentException) { }
        if (k == 9) l.Reverse(0, 0);
        if (k == 10) l.RemoveRange(0, 0);
        if (k == 11) l.RemoveRange(0, 1);
    }

    internal static void Change(Queue<int> q, int k)
    {
        if (k == 1) q.Enqueue(7);
        if (k == 2) q.Dequeue();
        if (k == 3) q.Peek();
        if (k == 4) q.Clear();
        if (k == 5) q.TryDequeue(out int it);
    }

    internal static void Change(Stack<int> s, int k)
    {
        if (k == 1) s.Push(7);
        if (k == 2) s.Pop();
        if (k == 3) s.Peek();
        if (k == 4) s.Clear();
        if (k == 5) s.TryPop(out int it);
    }
}
