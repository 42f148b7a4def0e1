#nullable enable
using System;
using SharpProof.Attributes;

[ContractFor(null!)] static class NoTarget { } //> SPCF0001
[ContractFor(typeof(int[]))] static class ArrayTarget { } //> SPCF0001

class Shared { [DoesNotThrow] public static int Divide(int x) => 1 / x; } //> UnsupportedContract
[ContractFor(typeof(Shared))] static class First { static int Divide(int x) { Contract.Requires(x > 0); return 0; } } //> SPCF0002
[ContractFor(typeof(Shared))] static class Second { static int Divide(int x) { Contract.Ensures(true); return 0; } } //> UnsupportedContract SPCF0002

interface IPlain { }
interface IGeneric<T> { }
interface IConstrained<T> where T : struct { }
interface IClosed<T> { }
[ContractFor(typeof(IPlain))] class NotStatic { } //> SPCF0003
[ContractFor(typeof(IGeneric<>))] static class WrongArity<T, U> { } //> SPCF0003
[ContractFor(typeof(IConstrained<>))] static class WrongConstraint<T> where T : class { } //> SPCF0003
[ContractFor(typeof(IClosed<int>))] static class OfInt { }
[ContractFor(typeof(IClosed<long>))] static class OfLong { }

interface IWide
{
    void Missing(); //> SPCF0004
    void Overload(int x);
    void Overload(long x); //> SPCF0004
    void Parameter(int x);
    int Returns();
    void NoReceiver();
    void OtherReceiver();
    void Mode(ref int x);
    void Annotation(string? text);
    void Lifted(int? x);
    void Constraint<T>() where T : class;
    void Arity<T>();
    void Instance();
    void Bodiless();
    void Misplaced(int x);
    int Property { get; }
}

[ContractFor(typeof(IWide))]
static class WideContracts
{
    static void Overload(IWide wide, int x) { }
    static void Parameter(IWide wide, uint x) { } //> SPCF0005
    static long Returns(IWide wide) { Contract.Ensures(true); return 0; } //> UnsupportedContract SPCF0005
    static void NoReceiver() { } //> SPCF0005
    static void OtherReceiver(object wide) { } //> SPCF0005
    static void Mode(IWide wide, in int x) { } //> SPCF0005
    static void Annotation(IWide wide, string text) { } //> SPCF0005
    static void Lifted(IWide wide, int x) { } //> SPCF0005
    static void Constraint<T>(IWide wide) { } //> SPCF0005
    static void Arity(IWide wide) { } //> SPCF0005
    static void Instance(ref IWide wide) { } //> SPCF0005
    static extern void Bodiless(IWide wide); //> SPCF0007
    static void Misplaced(IWide wide, int x) { if (x > 0) Contract.Requires(x > 1); } //> SPCF0008
}

class Twice { public void Run() { } public static void Run(Twice other) { } }
[ContractFor(typeof(Twice))]
static class TwiceContracts
{
    static void Run(Twice twice) { } //> SPCF0006
}

class Parent { public void Inherited(int x) { } }
class Child : Parent { }
[ContractFor(typeof(Child))] static class ChildContracts { static void Inherited(Child child, [Positive] int x) { } } //> SPCF0005

partial class Split { private partial int Get(); private partial int Get() => 1; }
[ContractFor(typeof(Split))] static class SplitContracts { static int Get(Split split) => 0; }

[ContractFor(typeof(Itself))] static class Itself { } //> SPCF0009
[ContractFor(typeof(Pong))] static class Ping { } //> SPCF0010
[ContractFor(typeof(Ping))] static class Pong { } //> SPCF0010
