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
    let probes = vec![Probe { ty: Integer::Int, inputs, statements: vec![statement.into()] }];
    let sketch = Sketch { symbols: Vec::new(), declarations: vec![declaration], probes };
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
    ] {
        assert_eq!(blamed_kinds(statement, Outcome::Refuted), kinds, "refuting {statement}");
    }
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
    for case in 0..4 {
        assert_eq!(
            judge(&Trial::generate(OBSERVED, 1, case, 1152), &BuiltIn).verdict,
            Verdict::Agreed
        );
    }
}
