using System;
using System.Collections.Generic;
using SharpProof.Attributes;
using static SharpProof.Attributes.Contract;

public static class Collections
{
    [DoesNotThrow] public static int Guarded([NotNull] List<int> list, int i) => i >= 0 && i < list.Count ? list[i] : 0; //> Proven
    [DoesNotThrow] public static int Unguarded([NotNull] List<int> list) => list[0]; //> Refuted
    [AllowedExceptions(typeof(ArgumentOutOfRangeException))] public static int ItsClass([NotNull] List<int> list, int i) => list[i]; //> Proven
    public static void Grows([NotNull] List<int> list) { Ensures(list.Count == Old(list.Count) + 1 && list[list.Count - 1] == 3); list.Add(3); } //> Proven
    [EnforcePure] public static List<int> OwnList(int n) { var list = new List<int>(); for (int i = 0; i < n; i++) list.Add(i); return list; } //> Proven
    [EnforcePure, DoesNotThrow] public static int Sums([NotNull] List<int> list) { int sum = 0; foreach (int x in list) sum += x; return sum; } //> Proven Proven
    [DoesNotThrow] public static void CopiesToOwn([NotNull] List<int> list) { var own = new List<int>(); foreach (int x in list) own.Add(x); } //> Proven
    [DoesNotThrow] public static void ChangesMidway([NotNull] List<int> list) { foreach (int x in list) list.Add(x); } //> Refuted
    [EnforcePure] public static void AnyList([NotNull] IList<int> list) => list[0] = 1; //> Refuted
    [EnforcePure] public static int AnyCount([NotNull] IList<int> list) => list.Count; //> EffectSummaryIncomplete
    [return: InRange(0, 0)] public static int Enumerates([NotNull] IEnumerable<int> all) { foreach (int x in all) return x; return 0; } //> Refuted
    [return: Positive] public static int VisitsTheFirst() { foreach (int x in new int[] { 0 }) return x; return 1; } //> Refuted

    [return: InRange(12, 12)] public static int FirstOut() { var it = new Queue<int>(); it.Enqueue(1); it.Enqueue(2); return it.Dequeue() * 10 + it.Dequeue(); } //> Proven
    [return: InRange(21, 21)] public static int LastOut() { var it = new Stack<int>(); it.Push(1); it.Push(2); return it.Pop() * 10 + it.Pop(); } //> Proven
    [DoesNotThrow] public static void SameKey(int a, int b) { var it = new Dictionary<int, int> { { a, 1 } }; it.Add(b, 2); } //> Refuted
    [EnforcePure] public static int OwnTable(string key) { var it = new Dictionary<string, int>(); it[key] = 1; return it.Count; } //> Proven
    [EnforcePure] public static bool MayHaveAComparer([NotNull] Dictionary<int, int> table) => table.ContainsKey(1); //> EffectSummaryIncomplete
    [EnforcePure] public static bool KeyOfTheUsers(object key) => new HashSet<object>().Contains(key); //> EffectSummaryIncomplete

    [DoesNotThrow] public static int Characters([NotNull] string text) { int sum = 0; foreach (char c in text) sum += c; return sum; } //> Proven
    [return: Positive] public static int OneCharacter([NotNull] string text) => text.Length > 1 && text[1] == 'z' ? 0 : 1; //> Refuted
    [return: InRange(98, 98)] public static int OfALiteral() => "abc"[1]; //> Proven
    [DoesNotThrow] public static string Tail(string text) => string.IsNullOrEmpty(text) ? text : text.Substring(1); //> Proven
    [return: InRange(5, 5)] public static int Resized(int[] items) { Array.Resize(ref items, 5); return items.Length; } //> Proven
    [EnforcePure] public static void Cleared([NotNull] int[] items) => Array.Clear(items); //> Refuted
    [DoesNotThrow] public static void Copied([NotNull] int[] items) => Array.Copy(items, new int[items.Length], items.Length); //> Proven

    [EnforcePure, DoesNotThrow] [return: InRange(4, 4)] public static int Grid() { var grid = new int[2, 3]; grid[1, 2] = 4; grid[0, 2] = 5; return grid[1, 2]; } //> Proven Proven Proven
    [DoesNotThrow] public static int PastTheRow() => (new int[2, 3])[0, 3]; //> Refuted
    [DoesNotThrow] public static int MayStartElsewhere([NotNull] int[,] grid) => grid.GetLength(0) > 0 && grid.GetLength(1) > 0 ? grid[0, 0] : 0; //> EffectContractNotEstablished
}
