//! Another verifier's results, as outcomes.

use std::time::Duration;

use serde_json::{Value, json};
use sharpgate_oracles::subject::Outcome::{Proven, Refuted, Unknown};
use sharpgate_oracles::subject::{
    ClaimKind, Failure, Input, Meaning, Outcome, Outcomes, SarifCommand, Subject,
};

const SOURCE: &str = "using SharpProof.Attributes; static class A {
[DoesNotThrow]
static int F(int x) {
    Contract.Ensures(x > 0);
    Contract.Ensures(x > 1);
    return 1 / x;
} }";

/// The outcomes of the three claims, and of any other, given results as (rule, line, column).
fn outcomes(unreported: Outcome, results: &[(&str, u32, u32)]) -> Result<Vec<Outcome>, Failure> {
    let result = |&(rule, line, column): &(&str, u32, u32)| -> Value {
        let region = json!({ "startLine": line, "startColumn": column });
        let place = json!({ "artifactLocation": { "uri": "A.cs" }, "region": region });
        json!({ "ruleId": rule, "message": { "text": "m" }, "locations": [{ "physicalLocation": place }] })
    };
    let results = Vec::from_iter(results.iter().map(result));
    let log = json!({ "version": "2.1.0", "runs": [{ "results": results }] });
    let rules = [
        ("yes", Proven, vec![]),
        ("no", Refuted, vec![]),
        ("throws", Refuted, vec![ClaimKind::DoesNotThrow]),
    ];
    let rules =
        rules.map(|(id, outcome, kinds)| (id.to_owned(), Meaning { outcome, kinds })).into();
    let subject = SarifCommand {
        words: vec!["echo".into(), log.to_string()],
        root: std::env::temp_dir(),
        exit_codes: vec![0],
        timeout: Duration::from_secs(60),
        memory_bytes: u64::MAX,
        outcomes: Some(Outcomes { rules, unreported }),
    };
    let claims = subject.observe(&Input::single("A.cs", SOURCE))?.claims;
    Ok(claims.iter().map(|claim| claim.outcome).collect())
}

#[test]
fn silence_is_no_proof_unless_the_mapping_says_so() {
    assert_eq!(outcomes(Unknown, &[("other", 4, 5)]), Ok(vec![Unknown; 3]));
    assert_eq!(outcomes(Proven, &[("no", 4, 5)]), Ok(vec![Proven, Refuted, Proven]));
}

#[test]
fn a_result_answers_the_closest_claims_of_its_kinds() {
    let answers = |results| outcomes(Unknown, results).unwrap();
    assert_eq!(answers(&[("yes", 4, 22), ("no", 5, 1)]), [Unknown, Proven, Refuted]);
    assert_eq!(answers(&[("yes", 3, 12), ("no", 5, 5)]), [Proven, Proven, Refuted]);
    assert_eq!(answers(&[("throws", 6, 12)]), [Refuted, Unknown, Unknown]);
    assert_eq!(answers(&[("no", 1, 1)]), [Unknown, Unknown, Unknown, Refuted]);
}

#[test]
fn a_refutation_that_fits_several_claims_decides_none_and_a_contradiction_is_a_crash() {
    assert_eq!(outcomes(Proven, &[("no", 3, 12)]), Ok(vec![Unknown; 3]));
    let crash = Failure::Crashed("it proves and refutes the claim at A.cs:4".into());
    assert_eq!(outcomes(Unknown, &[("no", 4, 5), ("yes", 4, 5)]), Err(crash));
}
