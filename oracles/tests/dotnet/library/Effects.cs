// A refutation needs an effect that Meter.cs can see, so each write here changes a value.

static class Effects
{
    public static void Numbers(int a, int b) { _ = Math.Max(a, b) + Math.Min(a, b) + Math.Abs(a) + Math.Sign(a) + Math.Clamp(a, 0, b) + a.CompareTo(b) + Convert.ToInt16(a); }
    public static void Reals(int a) { _ = Math.Pow(Math.Sqrt(a), Math.Log(Math.Floor(Math.Ceiling(Math.Abs(Math.Max(Math.Min((double)a, 1.0), 2.0)))))); }
    public static void Compares(int a, int b) { _ = Comparer<int>.Default.Compare(a, b); }

    public static void TextReads(string s) { _ = string.IsNullOrEmpty(s) || string.IsNullOrWhiteSpace(s) || s[s.Length - 1] == 'a'; }
    public static void Chars(string s) { foreach (char c in s) _ = char.IsLetterOrDigit(c) | char.IsWhiteSpace(c); }
    public static void TextEdited(string s, int a) { _ = s.Insert(a, s).Remove(a, 1); }
    public static void TextPads(string s, int a) { _ = s.PadLeft(a); }
    public static void TextIsWideEnough(string s) { _ = s.PadLeft(s.Length).PadRight(0); }
    public static void TextWhole(string s) { _ = s.Substring(0); }
    public static void TextPart(string s) { _ = s.Substring(1); }
    public static void TextEmpty(int a) { _ = new string('a', 0); }
    public static void TextJoined(string s, string t) { _ = string.Concat(s, t); }
    public static void TextCopied(string s) { _ = s.ToCharArray(); }
    public static void TextEmptyCopied(string s) { if (s.Length == 0) _ = s.ToCharArray(); }

    public static void ArraySearched(int[] x, int a) { _ = Array.IndexOf(x, a); }
    public static void ArrayCleared(int[] x) => Array.Clear(x);
    public static void ArrayNothingCleared(int[] x) => Array.Clear(x, 0, 0);
    public static void ArrayFilled(int[] x) => Array.Fill(x, 9);
    public static void ArrayCopied(int[] x) => Array.Copy(x, 0, x, 1, 1);
    public static void ArrayNothingCopied(int[] x, int[] y) => Array.Copy(x, y, 0);
    public static void ArrayReversed(int[] x) { if (x.Length > 1 && x[0] != x[x.Length - 1]) Array.Reverse(x); }
    public static void ArrayOneReversed(int[] x) => Array.Reverse(x, 0, 1);
    public static void ArrayResized(int[] x, int a) => Array.Resize(ref x, a);
    public static void ArrayKept(int[] x) { if (x != null) Array.Resize(ref x, x.Length); }
    public static void GridRead(int[,] g) { _ = g[0, 0] + g.Length + g.GetLength(1); }
    public static void GridWritten(int[,] g) => g[0, 0] = 9;

    public static void ListRead(List<int> l, int a) { _ = l.Contains(a) && l[l.IndexOf(a)] < l.Count; }
    public static void ListOfTextRead(List<string> l, string s) { _ = l.Contains(s); }
    public static void ListWalked(List<int> l) { foreach (int it in l) { } }
    public static void ListWalkedBoxed(List<int> l) { foreach (int it in (IEnumerable<int>)l) { } }
    public static void ListEmptyWalkedBoxed(List<int> l) { if (l.Count == 0) foreach (int it in (IEnumerable<int>)l) { } }
    public static void ListCopied(List<int> l) => l.ToArray();
    public static void ListEmptyCopied(List<int> l) { if (l.Count == 0) l.ToArray(); }
    public static void ListPart(List<int> l, int a) => l.GetRange(0, a);
    public static void ListNothingRemoved(List<int> l) => l.RemoveRange(0, 0);
    public static void ListNothingReversed(List<int> l) => l.Reverse(0, 0);
    public static void ListSet(List<int> l) => l[0] = 9;
    public static void ListAdded(List<int> l) => l.Add(9);
    public static void ListInserted(List<int> l) => l.Insert(0, 9);
    public static void ListRemoved(List<int> l, int a) => l.Remove(a);
    public static void ListRemovedAt(List<int> l) => l.RemoveAt(0);
    public static void ListEmptyKept(List<int> l) { if (l.Count == 0) l.Remove(1); }
    public static void ListEmptyCleared(List<int> l) { if (l.Count == 0) l.Clear(); }

    public static void QueueRead(Queue<int> q) { foreach (int it in q) _ = q.Peek() + q.Count; }
    public static void QueueSearched(Queue<int> q) { if (q.TryPeek(out int it)) q.Contains(it); else q.TryDequeue(out it); }
    public static void QueueCopied(Queue<int> q) => q.ToArray();
    public static void QueueAdded(Queue<int> q) => q.Enqueue(9);
    public static void QueueTaken(Queue<int> q) => q.Dequeue();
    public static void QueueEmptyCleared(Queue<int> q) { if (q.Count == 0) q.Clear(); }
    public static void StackRead(Stack<int> s) { foreach (int it in s) _ = s.Peek() + s.Count; }
    public static void StackSearched(Stack<int> s) { if (s.TryPeek(out int it)) s.Contains(it); else s.TryPop(out it); }
    public static void StackCopied(Stack<int> s) => s.ToArray();
    public static void StackAdded(Stack<int> s) => s.Push(9);
    public static void StackTaken(Stack<int> s) => s.Pop();
    public static void StackEmptyCleared(Stack<int> s) { if (s.Count == 0) s.Clear(); }

    public static void TableCounted(Dictionary<int, int> d, HashSet<int> s) { _ = d.Count + s.Count; }
    public static void TableRead(Dictionary<int, int> d, int a) { _ = d.ContainsKey(a) && d.TryGetValue(d[a], out a); }
    public static void TableSet(Dictionary<int, int> d) => d[1] = 9;
    public static void TableRemoved(Dictionary<int, int> d, int a) => d.Remove(a);
    public static void TableCleared(Dictionary<int, int> d) => d.Clear();
    public static void TableEmptyCleared(Dictionary<int, int> d) { if (d.Count == 0) d.Clear(); }
    public static void SetRead(HashSet<int> s, int a) => s.Contains(a);
    public static void SetAdded(HashSet<int> s) => s.Add(9);
    public static void SetCleared(HashSet<int> s) => s.Clear();
    public static void SetEmptyCleared(HashSet<int> s) { if (s.Count == 0) s.Clear(); }
}
