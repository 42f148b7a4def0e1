using SharpProof.Attributes;
enum E : byte { A = 1, B = A << 1 }
struct S { public int F; public static S operator +(S a, S b) => a; }
class B<T> { protected T? V; public virtual int P { get; set; } = 1; }
class C : B<int>
{
    const long K = -2147483648 * 2L;
    static readonly int[] R = { 1, 2 };
    C([Positive] int n = 1, params object[] rest) { P = n; }
    int this[int i] => R[i];
    static int M(E e, C c) => e switch { E.A or E.B => new C(n: (int)e)[0], _ => c?.P ?? 0 };
}
