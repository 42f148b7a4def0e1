use sharpgate_csharp::syntax::Position;
use sharpgate_oracles::dotnet::CheckResult::{self, False, Held, NotEvaluated, Threw};
use sharpgate_oracles::dotnet::{Call, ClauseKind, Options, Trace};

use crate::run;

/// Runs `C.M`.
fn try_trace(members: &str, arguments: &str) -> Result<Trace, String> {
    let source = format!("using System; using SharpProof.Attributes; class C {{\n{members}\n}}");
    let options = Options { trace: true, ..Options::default() };
    run(&source, vec![Call::with_text("C", "M", arguments)], options).traces.remove(0)
}

fn trace(members: &str, arguments: &str) -> Trace {
    try_trace(members, arguments).unwrap_or_else(|problem| panic!("{members}: {problem}"))
}

#[test]
fn clauses_are_judged_at_entry_and_at_the_very_end() {
    let cases: &[(&str, &str, &[CheckResult])] = &[
        // A parameter means its value at exit, after the finally block. The result was fixed before.
        (
            "static int M(int x) { Contract.Ensures(x == 7); Contract.Ensures(Contract.Old(x) == 1);
                Contract.Ensures(Contract.Result<int>() == 2); Contract.Ensures(x == 2);
                try { return ++x; } finally { x = 7; } }",
            "1",
            &[Held, Held, Held, False],
        ),
        // A false or throwing clause stops nothing.
        (
            "static void M(int[] a) { Contract.Requires(a != null); Contract.Assume(a[0] > 0);
                Contract.Ensures(a == null || Contract.Old(a[0]) > 0); Contract.Ensures(Contract.Old(a[0]) > 0); }",
            "null",
            &[False, Threw, Held, Threw],
        ),
        ("static void M(int x) { Contract.Requires(x > 0); Contract.Ensures(false); throw null; }", "1", &[Held]),
        ("static void M(int x) { Contract.Ensures(checked(Contract.Old(x + 1)) < 0); }", "int.MaxValue", &[Threw]),
        (
            "[return: InRange(-1, 1)] static ulong M([Positive] ulong x, [NotNull] int? y, [Positive] string z) => x;",
            "ulong.MaxValue, null, \"\"",
            &[Held, False, NotEvaluated, False],
        ),
        // A lambda's return is not the method's, and a clause does not set off the clauses of what it calls.
        (
            "static int M(int x) { Contract.Ensures(Contract.Result<int>() == M(x));
                Func<long> f = () => { return 3; }; int L() { return 4; } return (int)f() + L(); }",
            "0",
            &[Held],
        ),
        (
            "static void M(out int x, ref int y) { Contract.Ensures(x == Contract.Old(y) && y == 0);
                using var d = new System.IO.MemoryStream(); x = y; y = 0; if (x > 0) return; y = 1; }",
            "0, 5",
            &[Held],
        ),
        ("static int M() { Contract.Ensures(Contract.Result<long>() == 0); return 0; }", "", &[NotEvaluated]),
        ("static void M(int x) { x++; Contract.Requires(false); }", "0", &[]),
        ("static class Contract { public static void Requires(bool b) { } } static void M() { Contract.Requires(false); }", "", &[]),
    ];
    for (members, arguments, expected) in cases {
        let trace = trace(members, arguments);
        let results: Vec<_> = trace.own.iter().map(|check| check.result).collect();
        assert_eq!((&results[..], &trace.callees[..]), (*expected, &[][..]), "{members}");
    }
}

#[test]
fn a_broken_precondition_names_its_call_site() {
    let members = "\
static int F(int x, byte y = 0) { Contract.Requires(x > 0); return 0; }
C([Positive] int x) { } C() : this(0) { }
int Bare() { Contract.Requires(false); return 0; }
static void Idle() => Contract.Requires(false);
static void M(int n) {
  Contract.Requires(n > 0);
  if (n == 0) return;
  for (int i = 0; i < 3; i++) n += F(1) + F(F(2), 200);
  new C().Bare();
  Idle();
  Func<int, byte, int> f = F; f(0, 0);
  M(0);
}";
    let trace = trace(members, "1");
    assert_eq!(trace.own.iter().map(|check| check.result).collect::<Vec<_>>(), [Held]);
    assert!(
        trace
            .callees
            .iter()
            .all(|check| (check.kind, check.result) == (ClauseKind::Requires, False))
    );
    let at = |line, column| Some(Position { line, column });
    let seen: Vec<_> =
        trace.callees.iter().map(|check| (check.position.line, check.call_site)).collect();
    assert_eq!(
        seen,
        [(2, at(9, 43)), (3, at(3, 29)), (4, at(10, 3)), (5, at(11, 3)), (2, None), (7, at(13, 3))]
    );
}

#[test]
fn every_kind_of_callable_is_instrumented() {
    let members = "
        int P { get { Contract.Ensures(false); return 0; } }
        int this[[Positive] int i] => i;
        public static C operator -(C c) { Contract.Assume(false); return c; }
        static T G<T>([NotNull] T t) => t;
        static async System.Threading.Tasks.Task A([Positive] int i) => await System.Threading.Tasks.Task.CompletedTask;
        static System.Collections.Generic.IEnumerable<int> I([Positive] int i) { yield return i; }
        static int M() { int L([Positive] int i) => i;
            Func<int, int> f = i => { Contract.Ensures(Contract.Result<int>() > 0); return i; };
            A(0).Wait(); foreach (int i in I(0)) G<string>(null);
            return (-new C()).P + new C()[0] + L(0) + f(0); }";
    assert_eq!(trace(members, "").callees.len(), 8);
}

#[test]
fn a_clause_that_changes_the_run_gives_no_verdict() {
    let members = "static int n; static bool Bump() => ++n > 0;
        static int M() { Contract.Requires(Bump()); Contract.Ensures(Contract.Result<int>() == 1); return n; }";
    assert!(try_trace(members, "").unwrap_err().contains("changed the call's result"));
    let companion =
        "static void M() { } [ContractFor(typeof(C))] static class D { static void M<T>() { } }";
    assert!(try_trace(companion, "").unwrap_err().contains("ContractFor"));
}

#[test]
fn a_lock_counts_only_when_it_is_taken() {
    let members = "static void M(int how, object gate) {
        if (how == 1) lock (gate) { }
        if (how == 2) { System.Threading.Monitor.Enter(gate); System.Threading.Monitor.Exit(gate); }
        if (how == 3) using (new System.Threading.Lock().EnterScope()) { } }";
    let inputs = ["0, 1", "1, null", "2, null", "1, 1", "2, 1", "3, 1"];
    let locked = inputs.map(|arguments| trace(members, arguments).locked);
    assert_eq!(locked, [false, false, false, true, true, true]);
}

#[test]
fn the_attributes_assembly_has_the_whole_api() {
    let members = r#"
        [EnforcePure, ZeroAllocations, DoesNotThrow, AllowedCapabilities(SharpProofCapability.NativeInterop)]
        [AllowedExceptions, AllowedExceptions(typeof(Exception), typeof(ArgumentException))]
        [SharpProofTrusted("a"), SharpProofSuppress("b"), SharpProofSuppress("c")]
        [EffectContract(SharpProofEffect.None), EffectContract(SharpProofEffect.Throws, Complete = true,
            Capabilities = SharpProofCapability.IO, ThrownExceptions = [], IsDeterministic = true, PreconditionFree = true)]
        static void M() { Contract.Requires(Contract.ConditionalSymbol == "SHARPPROOF_CONTRACTS"
            && (long)SharpProofEffect.UsesReflection == 32768 && (int)SharpProofCapability.NativeInterop == 4096
            && new InRangeAttribute(1, 2).Maximum == 2); }"#;
    assert_eq!(trace(members, "").own[0].result, Held);
}
