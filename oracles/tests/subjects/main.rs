//! Each kind of subject by itself, without a gate around it.

mod outcomes;

use std::time::Duration;

use serde_json::{Value, json};
use sharpgate_oracles::subject::{BuiltIn, Failure, Input, Outcome, SarifCommand, Subject};

#[test]
fn the_built_in_verifier_judges_the_code_that_the_defines_choose() {
    let source = "static class A { static int calls;
        [SharpProof.Attributes.EnforcePure] public static void F() {
        #if COUNTS
            calls = 1;
        #endif
        } }";
    let outcomes = |symbol: &str| {
        let input = Input { defines: vec![symbol.to_owned()], ..Input::single("A.cs", source) };
        Vec::from_iter(BuiltIn.observe(&input).unwrap().claims.iter().map(|it| it.outcome))
    };
    assert_eq!(outcomes("OTHER"), [Outcome::Proven]);
    assert_eq!(outcomes("COUNTS"), [Outcome::Refuted]);
}

/// The IDs of the diagnostics of a command that prints these runs and exits with this code.
fn ids(runs: Value, code: i32) -> Result<Vec<String>, Failure> {
    let log = json!({ "version": "2.1.0", "runs": runs }).to_string();
    let words = ["sh", "-c", &format!("echo \"$0\"; exit {code}"), &log].map(str::to_owned).into();
    let (root, timeout) = (std::env::temp_dir(), Duration::from_secs(60));
    let subject = SarifCommand {
        words,
        root,
        exit_codes: vec![1],
        timeout,
        memory_bytes: u64::MAX,
        outcomes: None,
    };
    let observation = subject.observe(&Input::single("A.cs", ""))?;
    Ok(observation.diagnostics.into_iter().map(|it| it.id).collect())
}

fn crashed(how: &str) -> Result<Vec<String>, Failure> {
    Err(Failure::Crashed(how.to_owned()))
}

#[test]
fn a_whole_log_counts_only_after_an_expected_exit_code() {
    let ending = |code| ids(json!([{ "results": [] }]), code);
    assert_eq!(ending(1), Ok(Vec::new()));
    assert_eq!(ending(9), crashed("it exited with code 9"));
    assert_eq!(ending(0), crashed("it exited with code 0"));
}

#[test]
fn every_run_of_a_log_counts_and_must_have_succeeded() {
    let run = |id: &str, succeeded: bool| {
        json!({
            "results": [{ "ruleId": id, "message": { "text": "m" } }],
            "invocations": [{ "executionSuccessful": succeeded }],
        })
    };
    assert_eq!(ids(json!([run("A", true), run("B", true)]), 1).unwrap(), ["A", "B"]);
    for runs in [json!([run("A", true), run("B", false)]), json!([])] {
        assert_eq!(ids(runs, 1), crashed("its SARIF is not usable: it tells of no successful run"));
    }
}

#[test]
fn a_rule_may_be_given_by_reference_and_a_suppressed_result_does_not_count() {
    let result = |mut fields: Value| {
        fields["message"] = json!({ "text": "m" });
        fields
    };
    let results = [
        json!({ "ruleIndex": 0 }),
        json!({ "rule": { "id": "B" }, "suppressions": [{ "status": "rejected" }] }),
        json!({ "ruleId": "C", "suppressions": [{ "kind": "inSource" }] }),
    ];
    let tool = json!({ "driver": { "rules": [{ "id": "A" }] } });
    assert_eq!(
        ids(json!([{ "tool": tool, "results": results.map(result) }]), 1).unwrap(),
        ["A", "B"]
    );
    let nameless = json!([{ "results": [result(json!({}))] }]);
    assert_eq!(ids(nameless, 1), crashed("its SARIF is malformed: a result names no rule"));
}

#[test]
fn the_working_folder_shows_in_no_message() {
    let result = json!({ "ruleId": "A", "message": { "text": "HERE has HERE/A.cs" } });
    let log = json!({ "version": "2.1.0", "runs": [{ "results": [result] }] }).to_string();
    let observe = |ending: &str| {
        let script = format!(r#"echo "$0" | sed "s|HERE|$(pwd -P)|g" {ending}"#);
        let words = ["sh", "-c", &script, &log].map(str::to_owned).into();
        let (root, timeout) = (std::env::temp_dir(), Duration::from_secs(60));
        let subject = SarifCommand {
            words,
            root,
            exit_codes: vec![0],
            timeout,
            memory_bytes: u64::MAX,
            outcomes: None,
        };
        subject.observe(&Input::single("A.cs", ""))
    };
    assert_eq!(observe("").unwrap().diagnostics[0].message, ". has A.cs");
    assert!(observe(">&2; exit 1").unwrap_err().to_string().contains(r#"". has A.cs""#));
}
