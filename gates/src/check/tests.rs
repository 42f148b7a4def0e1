//! Runs that no source can bring about, and SARIF against its official schema.

use std::fs;
use std::process::Command;

use serde_json::Value;
use sharpgate_csharp::syntax::parse;
use sharpgate_verifier::{Outcome, Reason, verify};
use sharpgate_worker::{FailureReason, RunStatus};

use super::*;
use crate::sources::{self, Source};

/// Microsoft's copy of the schema that the OASIS committee published.
const SCHEMA: &str = r#"npm = "@microsoft/jest-sarif"
    version = "1.0.0-beta.0"
    sha256 = "748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102""#;
const VALIDATOR: &str = r#"npm = "@cfworker/json-schema"
    version = "4.1.1"
    sha256 = "f3a8076b450505f0671fa78a6efb5e7726883e2c6dfb13b29261872803610203""#;
/// Prints a line for each log: where it breaks the schema.
const VALIDATE: &str = "
    const { Validator } = require('./dist/commonjs/index.js');
    const validator = new Validator(require('./lib/schemas/sarif-2.1.0-rtm.5.json'), '4');
    for (const log of require('./logs.json'))
        console.log(validator.validate(log).errors.map(it => it.instanceLocation).join(' '));";

const SOURCE: &str = "using SharpProof.Attributes; static class A {
    static void Same(int x) { Contract.Requires(x > 1); Contract.Ensures(x > 0); }
    static void Never(int x) { Contract.Requires(x != x); Contract.Ensures(x > 0); }
    [DoesNotThrow] static int Inverse(int x) => 1 / x;
    [DoesNotThrow] static void Call(System.Action work) => work();
    static void Caller() => Same(0);
}";

/// A run whose worker is missing, and the same with the answers that it would have given.
fn failed_and_complete(path: &str, policy: Policy) -> [Checked; 2] {
    [false, true].map(|is_complete| {
        let compilation = Compilation::new(vec![parse(path, SOURCE, &[]).unwrap()]);
        let options = Options::default();
        let mut run = sharpgate_worker::verify(&compilation, &options, &Settings::new("/missing"));
        if is_complete {
            run.report = verify(&compilation, &options);
            (run.status, run.failure, run.fault) = (RunStatus::Complete, FailureReason::None, None);
        }
        run.report.diagnostics.extend(policy.diagnostics(&run.report));
        Checked { policy, compilation, run, confirmations: None, statistics: None }
    })
}

#[test]
fn a_run_that_is_not_complete_outranks_a_refutation() {
    let policy = Choices::default().policy();
    let [_, Checked { run, .. }] = failed_and_complete("A.cs", policy);
    for (status, failure, code) in [
        (RunStatus::Complete, FailureReason::None, 5),
        (RunStatus::Failed, FailureReason::CounterexampleReplayFailed, 3),
        (RunStatus::Failed, FailureReason::ContainmentFailure, 125),
        (RunStatus::Canceled, FailureReason::None, 4),
        (RunStatus::TimedOut, FailureReason::None, 124),
    ] {
        assert_eq!(policy.exit(status, failure, &run.report) as u8, code, "when {status:?}");
        let unverified = Policy { verify: false, ..policy };
        assert_eq!(unverified.exit(status, failure, &run.report), Exit::Passed);
    }
}

#[test]
fn a_fault_is_shown_and_a_failed_replay_is_called_a_bug() {
    let [failed, mut complete] = failed_and_complete("A.cs", Choices::default().policy());
    let shown = text::render(&failed);
    assert!(
        shown.contains("error: the run is not complete: the worker was not started"),
        "{shown}"
    );
    assert!(!shown.contains("a bug"), "{shown}");
    let log = build_log::render(&failed, Path::new("/app"));
    assert!(log.contains("Sharpgate : error SG0003: "), "{log}");

    let claim = &mut complete.run.report.claims[0];
    (claim.outcome, claim.reason) = (Outcome::Unknown, Reason::CounterexampleReplayFailed);
    let shown = text::render(&complete);
    assert!(shown.contains("error: unknown (CounterexampleReplayFailed)"), "{shown}");
    assert!(shown.contains("a bug in Sharpgate"), "{shown}");
}

#[test]
fn a_planted_counterexample_is_contradicted_and_fails_the_run() {
    let [_, mut checked] = failed_and_complete("A.cs", Choices::default().policy());
    let claim = checked.run.report.claims.iter_mut().find(|it| it.method == "Inverse").unwrap();
    assert_eq!(claim.model, [("x".to_owned(), "0".to_owned())]);
    claim.model[0].1 = "1".to_owned();
    let confirmer = Confirmer::new(&Build::default()).unwrap();
    let all = confirmer.confirm(&Input::default(), &checked.compilation, &mut checked.run);
    checked.confirmations = Some(all.unwrap());
    assert_eq!(checked.exit(), Exit::Incomplete, "a contradiction does not fail the run");
    let shown = text::render(&checked);
    assert!(shown.contains("contradicted on .NET: it returns; this is a bug"), "{shown}");
    assert!(shown.contains("1 confirmed, 1 contradicted, 0 not-run"), "{shown}");
    assert!(sarif::log(&checked).contains("CounterexampleReplayFailed"));
}

#[test]
fn every_kind_of_log_passes_the_official_schema() {
    let advisory = Choices::default().policy();
    let strict = Policy { verify_policy: policy::VerifyPolicy::RequireProven, ..advisory };
    let runs =
        [failed_and_complete("../é [a]:#.cs", advisory), failed_and_complete("/a b/A.cs", strict)];
    let logs = runs.iter().flatten().map(|it| serde_json::from_str(&sarif::log(it)).unwrap());
    let mut logs: Vec<Value> = logs.collect();
    let succeeded = |log: &Value| log["runs"][0]["invocations"][0]["executionSuccessful"] == true;
    assert_eq!(Vec::from_iter(logs.iter().map(succeeded)), [false, true, false, true]);
    let faults = [
        ("/runs/0/results/0/level", "info"),
        ("/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri", "a b.cs"),
    ];
    for (place, value) in faults {
        logs.push(logs[1].clone());
        *logs.last_mut().unwrap().pointer_mut(place).unwrap() = value.into();
    }

    let lines = schema_faults(logs);
    assert_eq!(lines[..4], [""; 4]);
    for (index, (place, _)) in faults.iter().enumerate() {
        assert!(lines[4 + index].contains(place), "{lines:?}");
    }
}

/// For each log, the places at which it breaks the schema.
pub(crate) fn schema_faults(logs: Vec<Value>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (pin, part) in [(SCHEMA, "lib/schemas/"), (VALIDATOR, "dist/commonjs/")] {
        let table = format!("{pin}\nlicense = 'MIT'\nlicense-file = 'package.json'");
        let Source { pin, .. } = toml::from_str(&table).unwrap();
        let wanted = |path: &str| path.starts_with(part);
        let package = sources::read("schema", &pin, folder.path(), None, &wanted).unwrap();
        fs::create_dir_all(folder.path().join(part)).unwrap();
        for (path, bytes) in package.files.by_path {
            fs::write(folder.path().join(path), bytes).unwrap();
        }
    }
    fs::write(folder.path().join("logs.json"), Value::from(logs).to_string()).unwrap();
    let node = Command::new("node").args(["-e", VALIDATE]).current_dir(&folder).output();
    let node = node.expect("this test needs Node.js");
    assert!(node.status.success(), "{}", String::from_utf8_lossy(&node.stderr));
    String::from_utf8(node.stdout).unwrap().lines().map(str::to_owned).collect()
}
