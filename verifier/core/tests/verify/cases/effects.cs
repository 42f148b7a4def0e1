using System;
using SharpProof.Attributes;

public class Cell { public int Value; public Cell Next; public int Auto { get; set; } }
public class Failure : InvalidOperationException { public Failure() : base("failed") { } }
public class Noisy { public int Made = Effects.Shared++; }
public class Heir : Noisy { }
public class Mortal { ~Mortal() { Effects.Shared++; } }

public class Effects
{
    public static int Shared;
    private static int secret;
    private int count;
    private const int Limit = 3;

    [EnforcePure] public int ReadsOwnState(Cell cell) => count + cell.Value + Limit; //> Proven
    [EnforcePure] public static int ReadsStatic() => secret; //> Refuted
    [EnforcePure] public static void WritesStatic() => secret = 1; //> Refuted
    [EnforcePure] public void WritesReceiver() => count++; //> Refuted
    [EnforcePure] public static void WritesSameValue(Cell cell) => cell.Value = cell.Value; //> Refuted
    [EnforcePure] public static void WritesProperty(Cell cell) => cell.Auto = 1; //> Refuted
    [EnforcePure] public static void WritesElement(int[] items) => items[2] = 1; //> Refuted
    [EnforcePure] public static Cell WritesFresh(int x) { var cell = new Cell { Auto = x, Next = new Cell() }; cell.Next.Value = x; return cell; } //> Proven
    [EnforcePure] public static void WritesThroughFresh(Cell old) { var cell = new Cell { Next = old }; cell.Next.Value = 1; } //> Refuted
    [EnforcePure] public static void MaybeFresh(Cell old, bool b) { var cell = b ? old : new Cell(); cell.Value = 1; } //> Refuted
    [EnforcePure] public static int[] Fills(int n) { var all = new int[n]; for (int i = 0; i < n; i++) all[i] = i; return all; } //> Proven
    [EnforcePure] public static void SwapsInLoop(Cell old, int n) { var cell = new Cell(); for (int i = 0; i < n; i++) { cell.Value = i; cell = old; } } //> Refuted
    [EnforcePure] public static void SwapsLate(Cell old, int n) { var cell = new Cell(); for (int i = 0; i < n; i++) { cell.Value = i; if (i == 999_999) cell = old; } } //> EffectContractNotEstablished
    [EnforcePure] public static void DeadWrite(int x) { if (x > 0 && x < 0) Shared = 1; } //> Proven
    [EnforcePure] public static void MayThrowAndAllocate() => throw new Exception(); //> Proven
    [EnforcePure] public static void Locks([NotNull] object gate) { lock (gate) { } } //> Refuted
    [EnforcePure] public static object BaseInitializer() => new Heir(); //> Refuted
    [EnforcePure] public static object Finalizes() => new Mortal(); //> UnsupportedBody
    [EnforcePure] public Effects(int start) { count = start; } //> Proven
    [EnforcePure] public int Getter => count++; //> Refuted

    private static void Set(Cell cell) => cell.Value = 1;
    private static int Ping(int n) => n > 0 ? Pong(n - 1) : 0;
    private static int Pong(int n) => Ping(n);
    private static int Deep(int n) => n == 500 ? Shared++ : Deep(n + 1);
    [EnforcePure] public static void CalleeOnFresh() => Set(new Cell()); //> Proven
    [EnforcePure] public static void CalleeOnArgument(Cell cell) => Set(cell); //> Refuted
    [EnforcePure] public static int MutualRecursion(int n) => Ping(n); //> Proven
    [EnforcePure] public static int BehindRecursion() => Deep(0); //> EffectSummaryIncomplete

    [ZeroAllocations] public static string Literal() => "a" + "b"; //> Proven
    [ZeroAllocations] public static int[] EmptyArray() => new int[0]; //> Refuted
    [ZeroAllocations] public static object Boxes(int x) => x; //> Refuted
    [ZeroAllocations] public static object Upcasts(string s) => s; //> Proven
    [ZeroAllocations] public static void ThrowsNew() => throw new Exception(); //> Refuted
    [ZeroAllocations] public static int OwnFacetOnly(int x) => Shared++ / x; //> Proven

    [DoesNotThrow] public static int Dereferences(Cell cell) => cell.Value; //> Refuted
    [DoesNotThrow] public static void StoresToNull(Cell cell) => cell.Value = 1; //> Refuted
    [DoesNotThrow] public static int CallsOnNull(Effects other) => other.Constant(); //> Refuted
    [DoesNotThrow] public int Constant() => count; //> Proven
    [DoesNotThrow] public static int NeverUsesNull(Effects other) => other.One(); //> Refuted
    private int One() => 1;
    [DoesNotThrow] public static int[] NegativeLength(int n) => new int[n]; //> Refuted
    [DoesNotThrow] public static int[] AnyLength([InRange(0, int.MaxValue)] int n) => new int[n]; //> Proven
    [DoesNotThrow] public static int Last([NotNull] int[] a) => a.Length > 0 ? a[a.Length - 1] : 0; //> Proven
    [DoesNotThrow] public static int PastLast([NotNull] int[] a) => a[a.Length]; //> Refuted
    [DoesNotThrow] public static int BeforeFirst([NotNull] int[] a, int i) => i < a.Length ? a[i] : 0; //> Refuted
    [DoesNotThrow] public static int WideIndex([NotNull] int[] a) => a.Length > 0 ? a[1L << 32] : 0; //> Refuted
    [AllowedExceptions(typeof(IndexOutOfRangeException))] public static int HugeIndex([NotNull] int[] a, ulong i) => a[i]; //> Refuted
    [EnforcePure] public static Cell KeepsWhatIsSet(Cell cell) { Contract.Requires(cell.Next != null); return cell.Next ??= new Cell(); } //> Proven
    [EnforcePure] public static Cell SetsWhatIsNot(Cell cell) => cell.Next ??= new Cell(); //> Refuted
    [DoesNotThrow] public static void LocksNull(object gate) { lock (gate) { } } //> Refuted
    [DoesNotThrow] public static void FreshIsExact(string s) { var all = new object[1]; all[0] = s; } //> Proven
    [DoesNotThrow] public static void Covariant() { object[] all = new string[1]; all[0] = new object(); } //> EffectSummaryIncomplete

    [AllowedExceptions(typeof(SystemException))] public static void Subclass() => throw new Failure(); //> Proven
    [AllowedExceptions(typeof(Failure))] public static void BaseClass() => throw new InvalidOperationException(); //> Refuted
    [AllowedExceptions] public static void NoneAllowed() => throw new Failure(); //> Refuted
    [AllowedExceptions(typeof(OverflowException)), AllowedExceptions(typeof(DivideByZeroException))] public static int Union(int a, int b) => a / b; //> Proven Proven
    [AllowedExceptions(typeof(Failure))] public static void ThrowsNull(Failure e) => throw e; //> Refuted
    [AllowedExceptions(typeof(Failure))] public static void MadeEarlier() { Exception e = new Exception(); throw e; } //> Refuted
    [AllowedExceptions(typeof(Failure))] public static void MadeAsSubclass() { Exception e = new Failure(); throw e; } //> Proven
    [AllowedExceptions(typeof(Failure))] public static void MayBeSubclass([NotNull] Exception e) => throw e; //> EffectContractNotEstablished
    [AllowedExceptions(typeof(System.IO.IOException))] public static void UnreadList() => throw new Failure(); //> EffectContractNotEstablished
    [AllowedExceptions(typeof(DivideByZeroException))] public static void ValueBeforeNullCheck(int zero) { Contract.Requires(zero == 0); Cell cell = null; cell.Value = 1 / zero; } //> Proven
    [AllowedExceptions(typeof(NullReferenceException))] public static void NullCheckBeforeUpdate(int zero) { Cell cell = null; cell.Value += 1 / zero; } //> Proven

    [AllowedCapabilities(SharpProofCapability.IO | SharpProofCapability.Synchronization)] public void MayLock() { lock (this) count++; } //> Proven
    [AllowedCapabilities(SharpProofCapability.IO)] public void MayNotLock() => MayLock(); //> Refuted
    [AllowedCapabilities(SharpProofCapability.None)] public static int NeedsNone() => Shared++; //> Proven
}
