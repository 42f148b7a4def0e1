using System;
using System.IO;
using SharpProof.Attributes;

[assembly: SharpProofSuppress(" ")] //> SP0024

[SharpProofTrusted(null)] //> SP0024
public class Misuse
{
    public static void Lone(int x) { x++; Contract.Requires(x > 0); } //> SP0024
    public static void InBranch(int x) { if (x > 0) Contract.Assume(x > 1); } //> SP0024
    public static void InBlock(int x) { { Contract.Requires(x > 0); } } //> SP0024
    public static void AsBody(int x) => Contract.Requires(x > 0);
    public int Setter { set { Contract.Requires(value > 0); Contract.Assume(value < 9); } }
    public static void InLambda() { Action<int> run = x => { x++; Contract.Requires(x > 0); }; } //> SP0024
    public static void LambdaHasItsOwnPrologue(int y) { y++; Action<int> run = x => { Contract.Requires(x > 0); }; }
    public static void AfterOwnWord(int x) { Requires(true); Contract.Requires(x > 0); } //> SP0024
    private static void Requires(bool condition) { }

    public static int ResultInBody() => Contract.Result<int>(); //> SP0024
    public static void OldInRequires(int x) { Contract.Requires(Contract.Old(x) > 0); } //> SP0024
    public static void ResultOfNothing() { Contract.Ensures(Contract.Result<int>() > 0); } //> UnsupportedContract SP0024
    public static int ResultInOld() { Contract.Ensures(Contract.Old(Contract.Result<int>()) > 0); return 1; } //> UnsupportedContract SP0024
    public static void LocalResult() { int Local() { Contract.Ensures(Contract.Result<int>() > 0); return 1; } } //> UnsupportedCallable

    public static void Backwards([InRange(2, 1)] int x) { } //> SP0024
    public static void InLocalFunction() { void Local([InRange(2, 1)] int x) { } } //> SP0024
    public static void NeverNull([NotNull] int x) { } //> SP0024
    public static void NoNumber([Positive] string text) { } //> SP0024
    public static void MayFit<T>([NotNull] T value, [NotNull] int? number, [NotNull] Stream stream) { }

    [AllowedCapabilities((SharpProofCapability)8192)] public static void UndefinedCapability() { } //> UnsupportedContract SP0024
    [AllowedCapabilities((SharpProofCapability)(-1))] public static void NegativeCapability() { } //> UnsupportedContract SP0024
    [AllowedExceptions(typeof(string))] public static void NoException() { } //> UnsupportedContract SP0024
    [AllowedExceptions(typeof(Exception[]))] public static void ArrayOfExceptions() { } //> UnsupportedContract SP0024
    [AllowedExceptions(null)] public static void NullList() { } //> UnsupportedContract SP0024
    [AllowedExceptions(typeof(Exception)), AllowedExceptions(typeof(int))] public static void OneBadRepeat() { } //> UnsupportedContract UnsupportedContract SP0024
    [AllowedExceptions(typeof(IOException))] public static void UnseenException() { } //> Proven
    [EffectContract((SharpProofEffect)65536)] public static void UndefinedEffect() { } //> UnsupportedContract SP0024
    [EffectContract(SharpProofEffect.None, Capabilities = (SharpProofCapability)8192)] public static void InProperty() { } //> UnsupportedContract SP0024
    [EffectContract(SharpProofEffect.Throws)] public static void ThrowsWhat() { } //> UnsupportedContract SP0024
    [EffectContract(SharpProofEffect.None, ThrownExceptions = [typeof(Exception)])] public static void ListsOnly() { } //> UnsupportedContract SP0024
    [SharpProofSuppress("")] public static void NoReason() => AsBody(0); //> Refuted SP0024 SP0027
    [SharpProofSuppress("Errors stay.")] public static void Suppressed(int x) { x++; Contract.Assume(x > 0); } //> SP0024
}
