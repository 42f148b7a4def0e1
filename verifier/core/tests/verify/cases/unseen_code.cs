using System;
using System.Runtime.CompilerServices;
using SharpProof.Attributes;

public static class Helpers { public static int One() => 1; }

public class Child : UnseenBase
{
    private static int Own(int x) => x;
    private static int Loose(long x) => 1;

    [EnforcePure] public static int OwnMember() => Own(1); //> Proven
    [return: Positive] public static int HidesTheBase() => Loose(1); //> Proven
    [EnforcePure] public static int MayBeInherited() => Helpers.One(); //> EffectSummaryIncomplete
    [EnforcePure] public static int SurelyNot() => global::Helpers.One(); //> Proven
    [EnforcePure] public Child() { } //> EffectSummaryIncomplete
    [EnforcePure] public static bool MayHaveOperator(Child child) => child == null; //> UnsupportedBody
}

public static class Calls
{
    private static int Pick(long x) => 1;
    private static int Pick(UnseenType x) => -1;
    [Unseen] private static void Note(int x) { }
    [MethodImpl(MethodImplOptions.Synchronized)] private static void Serial() { }
    [MethodImpl(MethodImplOptions.NoInlining), Obsolete] private static void Plain() { }
    private static int Line([CallerLineNumber] int line = 0) => line;
    private const int Mystery = UnseenType.Value;
    public static int Counter;

    [return: Positive] public static int ExactMatch(long x) => Pick(x); //> Proven
    [return: Positive] public static int UnsureCandidate(int x) => Pick(x); //> UnsupportedBody
    [EnforcePure] public static void MayBeErased() => Note(Counter++); //> EffectSummaryIncomplete
    [EnforcePure] public static void TakesALock() => Serial(); //> EffectSummaryIncomplete
    [EnforcePure] public static void InertAttributes() => Plain(); //> Proven
    [return: Positive] public static int CallerInformation() => Line(); //> UnsupportedBody
    [return: Positive] public static int UnknownConstant() => Mystery; //> UnsupportedBody
    [EnforcePure] public static int UnusedInput(UnseenType unused) => 1; //> Proven
    [EnforcePure] public static object UnknownConversion(UnseenType value) => value; //> UnsupportedBody
    [EnforcePure] public static void BeforeTheUnseen() { Counter++; UnseenType.Run(); } //> Refuted
    [EnforcePure] public static void AfterTheUnseen() { UnseenType.Run(); Counter++; } //> EffectSummaryIncomplete
}

namespace Inner
{
    using Unseen.Library;

    public static class Imports
    {
        [EnforcePure] public static int MayBeImported() => Helpers.One(); //> EffectSummaryIncomplete
    }
}
