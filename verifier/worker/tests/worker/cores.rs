//! Proof cores.

use crate::*;

/// For each claim, its premises.
fn cores(members: &str) -> Vec<Option<String>> {
    let describe = |core: Vec<sharpgate_verifier::Premise>| {
        Vec::from_iter(core.iter().map(|it| format!("{:?} {}", it.kind, it.what))).join("; ")
    };
    run(members).report.claims.into_iter().map(|claim| claim.core.map(describe)).collect()
}

fn some(cores: &[&str]) -> Vec<Option<String>> {
    cores.iter().map(|&core| Some(core.to_owned())).collect()
}

#[test]
fn a_core_has_the_clauses_that_its_proof_needs_and_no_other() {
    let members = "static void M([Positive] int a, int b, int c) {
        Contract.Requires(b   > 5); Contract.Requires(b > 2); Contract.Assume(c == 7);
        Contract.Ensures(a == a); Contract.Ensures(a != 0); Contract.Ensures(b != 0); Contract.Ensures(b > 4 && c > 4); }";
    let expected = [
        "",
        "Precondition Positive",
        "Precondition Contract.Requires(b > 2)",
        "Precondition Contract.Requires(b > 5); UserAssume Contract.Assume(c == 7)",
    ];
    assert_eq!(cores(members), some(&expected));
}

#[test]
fn effects_and_call_sites_have_cores_too() {
    let members = "static void Need([Positive] int x) { }
        [EnforcePure, DoesNotThrow] static int M([InRange(1, 9)] int x) { Need(x); Need(1); return 9 / x; }";
    let range = "Precondition InRange(1, 9)";
    assert_eq!(cores(members), some(&["", range, range, ""]));
}

#[test]
fn a_specification_in_a_callee_is_in_the_core() {
    let members = "static int Size(int x) => Math.Abs(x);
        [return: InRange(0, int.MaxValue)] static int M(int x) => Size(x) & Size(x);";
    assert_eq!(cores(members), some(&["ApiSpecification Math.Abs"]));
}

#[test]
fn only_a_proof_has_a_core() {
    assert_eq!(cores(MIXED), [Some(String::new()), None, None]);
}
