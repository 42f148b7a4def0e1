//! What the worker takes, and what it refuses.

use sharpgate_worker::{FailureReason, Refusal, Resources, RunStatus, serve};

use crate::*;

fn refusal(artifact: &[u8]) -> Option<Refusal> {
    serve(artifact, Resources::default()).err()
}

#[test]
fn the_artifact_is_the_same_each_time_and_holds_no_source() {
    let members =
        "[return: Positive] static int M() { int remark = 1; /* remark */ return remark; }";
    assert_eq!(artifact(members), artifact(members));
    assert!(!String::from_utf8(artifact(members)).unwrap().contains("remark"));
}

#[test]
fn a_damaged_artifact_is_refused() {
    let whole = artifact(MIXED);
    let other_code = replaced(&whole, r#"{"Integer":1}"#, r#"{"Integer":2}"#);
    for bytes in damaged(&whole).chain([other_code, response(MIXED)]) {
        assert!(matches!(refusal(&bytes), Some(Refusal::Invalid(_))), "damage was judged");
    }
}

#[test]
fn an_artifact_for_another_version_is_refused() {
    let whole = artifact(MIXED);
    assert!(refusal(&resealed(&whole, |_| {})).is_none());
    let said = |edit: fn(&mut Value)| refusal(&resealed(&whole, edit)).map(|it| it.to_string());
    let version = said(|it| it["version"] = 2.into()).expect("another version was judged");
    assert!(version.contains("has version 2"), "{version}");
    let tool = said(|it| it["tool"] = "Older".into()).expect("another tool's code was judged");
    assert!(tool.contains("it is for Older"), "{tool}");
    assert!(said(|it| it["extra"] = 1.into()).unwrap().contains("unknown field `extra`"));
}

#[test]
fn the_manifest_must_list_exactly_what_the_code_asks() {
    let faults: [Planted; 4] = [
        ("a missing callable", |it| drop(list(&mut it["manifest"]["callables"]).pop())),
        ("a missing claim", |it| list(&mut it["manifest"]["callables"][0]["claims"]).clear()),
        ("an invented claim", |it| {
            let claims = list(&mut it["manifest"]["callables"][0]["claims"]);
            claims.push(claims[0].clone());
        }),
        ("another kind", |it| it["manifest"]["callables"][0]["claims"][0]["kind"] = "pure".into()),
    ];
    let whole = artifact(MIXED);
    for (name, plant) in faults {
        let refusal = refusal(&resealed(&whole, plant));
        assert!(matches!(refusal, Some(Refusal::Mismatch)), "{name} was judged");
    }
}

#[test]
fn a_refusal_reaches_the_launcher_with_its_type_and_its_words() {
    for (refusal, failure) in [
        (Refusal::Invalid(String::new()), FailureReason::InvalidRequest),
        (Refusal::Mismatch, FailureReason::CompilerManifestMismatch),
    ] {
        let run = answered(MIXED, b"", &format!("echo Why. >&2; exit {}", refusal.exit_code()));
        assert_eq!((run.status, run.failure), (RunStatus::Failed, failure));
        assert_eq!(run.fault.unwrap().to_string(), "the worker refused its input: Why.");
    }
}

#[test]
fn a_panic_fails_the_run_and_spares_the_other_callables() {
    let whole = artifact(MIXED);
    let broken = resealed(&whole, |it| it["code"]["plans"][0]["callable"]["body"] = 999.into());
    let response = serve(&broken, Resources::default()).unwrap();
    let response = resealed(&response, |it| it["artifact_sha256"] = json(&whole)["sha256"].take());
    let run = answered(MIXED, &response, "exit 0");
    assert_eq!(run.failure, FailureReason::InfrastructureFailure);
    assert_eq!(outcomes(&run), [Outcome::Unknown, Outcome::Refuted, Outcome::Unknown]);
}

#[test]
fn the_sealed_budgets_bind_the_worker() {
    let whole = artifact("void M(int x) { Contract.Ensures(x * 7 + 3 != 94); }");
    for (budget, reason) in
        [("", "None"), ("queryRlimit", "ResourceLimit"), ("methodRlimit", "ResourceLimit")]
    {
        let tight = resealed(&whole, |it| {
            it["effort"].get_mut(budget).into_iter().for_each(|it| *it = 1.into())
        });
        let response = json(&serve(&tight, Resources::default()).unwrap());
        assert_eq!(response["answers"][0]["verdict"]["reason"], reason, "{budget}");
    }
    let easy = artifact("[EnforcePure] void M() { }");
    let late = resealed(&easy, |it| it["limits"]["projectMilliseconds"] = 0.into());
    let response = json(&serve(&late, Resources::default()).unwrap());
    assert_eq!(response["answers"][0]["verdict"]["reason"], "ProjectTimeout");
}
