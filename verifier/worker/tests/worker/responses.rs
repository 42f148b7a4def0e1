//! What the launcher takes for an answer, and the status and coverage that it derives.

use serde_json::json;
use sharpgate_verifier::Outcome::{Proven, Refuted, Unknown};
use sharpgate_worker::{CoverageReason, FailureReason, RunStatus};

use crate::*;

#[track_caller]
fn assert_fails(run: &Run, failure: FailureReason, name: &str) {
    assert_eq!((run.status, run.failure), (RunStatus::Failed, failure), "{name} was accepted");
    assert_eq!(outcomes(run), [Unknown; 3], "{name}");
    assert!(run.coverage.iter().all(|callable| !callable.is_complete()), "{name}");
}

fn assert_each_is_malformed(faults: &[Planted]) {
    let whole = response(MIXED);
    let honest = answered(MIXED, &resealed(&whole, |_| {}), "exit 0");
    assert_eq!(
        (honest.status, outcomes(&honest)),
        (RunStatus::Complete, vec![Proven, Refuted, Unknown])
    );
    for (name, plant) in faults {
        let run = answered(MIXED, &resealed(&whole, plant), "exit 0");
        assert_fails(&run, FailureReason::MalformedResult, name);
    }
}

#[test]
fn results_must_equal_the_manifest() {
    assert_each_is_malformed(&[
        ("a missing result", |it| drop(list(&mut it["answers"]).pop())),
        ("no result", |it| list(&mut it["answers"]).clear()),
        ("an invented claim", |it| it["answers"][0]["claim"] = "spc1:0".into()),
        ("an exchange", |it| list(&mut it["answers"]).swap(0, 1)),
        ("a repeated result", |it| it["answers"][1] = it["answers"][0].clone()),
        ("one result too many", |it| list(&mut it["answers"]).extend_from_within(..1)),
    ]);
}

#[test]
fn each_result_must_be_one_that_judging_can_give() {
    fn verdict(response: &mut Value, index: usize) -> &mut Value {
        &mut response["answers"][index]["verdict"]
    }
    assert_each_is_malformed(&[
        ("a proof with a reason", |it| verdict(it, 0)["reason"] = "ResourceLimit".into()),
        ("an Unknown without one", |it| verdict(it, 2)["reason"] = "None".into()),
        ("a proof with a counterexample", |it| verdict(it, 1)["outcome"] = "Proven".into()),
        ("a refutation with a core", |it| verdict(it, 1)["core"] = json!([])),
        ("a proof of what has no model", |it| *verdict(it, 2) = verdict(it, 0).clone()),
        ("a cause outside the source", |it| {
            verdict(it, 1)["cause"] = json!({ "file": 0, "span": { "start": 0, "end": 9999 } });
        }),
    ]);
}

#[test]
fn a_response_to_other_code_with_the_same_claims_is_refused() {
    let run = answered(&MIXED.replace("One() => 1", "One() => 0"), &response(MIXED), "exit 0");
    assert_fails(&run, FailureReason::MalformedResult, "a stale response");
}

#[test]
fn a_damaged_response_is_refused() {
    let whole = response(MIXED);
    let other_model = replaced(&whole, r#"["x","0"]"#, r#"["x","1"]"#);
    for bytes in damaged(&whole).chain([other_model]) {
        assert_fails(&answered(MIXED, &bytes, "exit 0"), FailureReason::MalformedResult, "damage");
    }
}

#[test]
fn an_answer_counts_only_with_a_clean_exit() {
    for (ending, words) in [("exit 1", "exited with code 1"), ("kill -s KILL $$", "by signal 9")] {
        let run = answered(MIXED, &response(MIXED), ending);
        assert_fails(&run, FailureReason::InfrastructureFailure, ending);
        assert!(run.fault.unwrap().to_string().contains(words));
    }
}

#[test]
fn the_gravest_reason_decides_the_status() {
    use {FailureReason as Why, RunStatus::*};
    let whole = response(MIXED);
    for (reasons, expected) in [
        (["ResourceLimit", "UnsupportedBody"], (Complete, Why::None)),
        (["ResourceLimit", "MethodTimeout"], (TimedOut, Why::None)),
        (["ProjectTimeout", "ResourceLimit"], (TimedOut, Why::None)),
        (["ProjectTimeout", "Canceled"], (Canceled, Why::None)),
        (["MethodTimeout", "MalformedBackendResult"], (Failed, Why::MalformedResult)),
        (["Canceled", "CounterexampleReplayFailed"], (Failed, Why::CounterexampleReplayFailed)),
    ] {
        let planted = resealed(&whole, |it| {
            for (index, reason) in [0, 2].into_iter().zip(reasons) {
                it["answers"][index]["verdict"] = it["answers"][2]["verdict"].clone();
                it["answers"][index]["verdict"]["reason"] = reason.into();
            }
        });
        let run = answered(MIXED, &planted, "exit 0");
        assert_eq!((run.status, run.failure), expected, "{reasons:?}");
        assert_eq!(run.fault.is_none(), run.status == Complete);
    }
}

#[test]
fn coverage_is_complete_where_the_callables_own_claims_are_decided() {
    let run = run(&format!(
        "{MIXED}
        [DoesNotThrow] [return: Positive] static int Half(double x) {{ Contract.Ensures(true); return (int)x; }}
        static void Need([Positive] int x) {{ }}
        static void Caller(double x) => Need((int)x);"
    ));
    let coverage = Vec::from_iter(run.coverage.iter().map(|it| (it.method.as_str(), it.reason)));
    let expected = [
        ("One", CoverageReason::None),
        ("Same", CoverageReason::None),
        ("Local", CoverageReason::UnsupportedCallable),
        ("Half", CoverageReason::SemanticUnknown),
        ("Caller", CoverageReason::None),
    ];
    assert_eq!(coverage, expected);
    assert_eq!(outcomes(&run).last(), Some(&Unknown));
}
