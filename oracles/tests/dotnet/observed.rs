//! The `observed` mode: verdicts on sketches, against .NET.

use sharpgate_generators::program::{Integer, Origin};
use sharpgate_generators::sketch::{Declaration, Probe, Sketch};
use sharpgate_oracles::fuzz::{Judgement, OBSERVED, Tools, Trial, Verdict, judge_one};
use sharpgate_oracles::subject::{
    BuiltIn, Failure, Identity, Input, Observation, Outcome, Subject,
};

/// Gives one answer to every claim.
struct Always(Outcome);

impl Subject for Always {
    fn identity(&self) -> Identity {
        BuiltIn.identity()
    }

    fn makes_claims(&self) -> bool {
        true
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let mut observation = BuiltIn.observe(input)?;
        observation.claims.iter_mut().for_each(|claim| claim.outcome = self.0);
        Ok(observation)
    }
}

fn judge(trial: &Trial, subject: &dyn Subject) -> Judgement {
    judge_one(OBSERVED, trial, &mut Tools { subject, host: Some(&mut crate::host()) }).unwrap()
}

/// One probe, where `a` is 0 or 1.
fn probe(statement: &str) -> Trial {
    let members = [
        "static int n; public static void Count() => n++;",
        "[System.Runtime.CompilerServices.MethodImpl(32)] public static void Synchronized() { }",
    ];
    let declaration =
        Declaration { head: "class C".into(), members: members.map(String::from).into() };
    let inputs = vec![[0, 0], [1, 0]];
    let (statements, is_closed) = (vec![statement.into()], statement.contains("closed"));
    let probes = vec![Probe { ty: Integer::Int, inputs, statements, is_closed }];
    let mut declarations = vec![declaration];
    if statement.contains("Deal.") {
        let member = "public static int Less(int x) { Contract.Requires(x > 0); \
                      Contract.Ensures(Contract.Result<int>() == 0); return x - 1; }";
        declarations.push(Declaration { head: "class Deal".into(), members: vec![member.into()] });
    }
    let sketch = Sketch { symbols: Vec::new(), declarations, probes };
    Trial::of_sketch(Origin { seed: 0, stream: 0, case: 0 }, sketch)
}

fn blamed_kinds(statement: &str, outcome: Outcome) -> String {
    let judgement = judge(&probe(statement), &Always(outcome));
    let class = format!("wrong-{outcome:?}/").to_lowercase();
    let kinds = judgement.findings().iter().map(|it| it.signature.trim_start_matches(&class));
    Vec::from_iter(kinds).join(" ")
}

#[test]
fn a_proof_is_wrong_if_any_run_breaks_the_claim() {
    for (statement, kinds) in [
        ("r += a;", "postcondition"),
        ("if (a == 1) C.Count();", "pure postcondition"),
        ("r += new int[a].Length;", "zero-allocations postcondition"),
        ("lock (\"\") { }", "pure allowed-capabilities postcondition"),
        ("C.Synchronized();", "pure allowed-capabilities postcondition"),
        ("r += 1 / a;", "does-not-throw postcondition"),
        ("throw null;", "does-not-throw allowed-exceptions"),
    ] {
        assert_eq!(blamed_kinds(statement, Outcome::Proven), kinds, "proving {statement}");
    }
}

#[test]
fn a_refutation_is_wrong_only_where_the_runs_show_the_whole_truth() {
    for (statement, kinds) in [
        ("r += a;", "does-not-throw allowed-exceptions postcondition"),
        ("r += 1 / a;", "allowed-exceptions postcondition"),
        ("throw null;", "postcondition"),
        ("int closed = 1 / a;", "pure allowed-capabilities allowed-exceptions postcondition"),
    ] {
        assert_eq!(blamed_kinds(statement, Outcome::Refuted), kinds, "refuting {statement}");
    }
}

#[test]
fn the_contracts_of_a_callee_are_judged_by_the_trace() {
    let blames = |statement, outcome| blamed_kinds(statement, outcome).contains("precondition");
    assert!(blames("r += Deal.Less(a);", Outcome::Proven), "a broken call is proven");
    assert!(!blames("r += Deal.Less(a);", Outcome::Refuted));
    assert!(!blames("r += Deal.Less(a + 1);", Outcome::Proven));
    assert!(blames("r += Deal.Less(a + 1);", Outcome::Refuted), "a sound call is refuted");
    // A probe that never returns has no false postcondition of its own.
    let blames = |statement| blamed_kinds(statement, Outcome::Proven).contains("postcondition");
    assert!(blames("Deal.Less(a + 1); throw null;"));
    assert!(!blames("Deal.Less(a); throw null;"), "an input that is not admitted counts");
}

#[test]
fn a_case_that_compares_nothing_is_no_agreement() {
    let unknown = judge(&probe("r += a;"), &Always(Outcome::Unknown));
    assert_eq!(unknown.verdict, Verdict::Discarded("left-unknown".into()));
    let broken = judge(&probe("r += missing;"), &BuiltIn);
    assert_eq!(broken.findings()[0].signature, "harness/does-not-compile");
}

#[test]
fn the_verifier_agrees_with_dotnet_on_generated_sketches() {
    // A sketch goes beyond what is modelled, so some are left Unknown.
    let verdicts =
        (0..12).map(|case| judge(&Trial::generate(OBSERVED, 1, case, 1152), &BuiltIn).verdict);
    let decided = verdicts.filter(|it| *it != Verdict::Discarded("left-unknown".into()));
    assert_eq!(Vec::from_iter(decided.take(4)), vec![Verdict::Agreed; 4]);
}
