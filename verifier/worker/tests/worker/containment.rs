//! A worker that hangs, grows or cannot be started.

use sharpgate_support::process::Ending;
use sharpgate_verifier::Reason;
use sharpgate_worker::{FailureReason, Fault, RunStatus};

use crate::*;

/// A script that is never stopped exits by itself, so that a lost limit fails and does not hang.
#[test]
fn a_worker_that_ignores_the_polite_stop_is_killed_with_its_children() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let script = r#"trap '' TERM; exec 3< "$0"; flock 3; sleep 15 & wait"#;
    let mut settings = scripted(script, lock.path());
    (settings.limits.project_milliseconds, settings.limits.grace_milliseconds) = (200, 200);
    let run = launch(MIXED, &settings);
    assert_eq!((run.status, run.failure), (RunStatus::TimedOut, FailureReason::None));
    assert!(run.report.claims.iter().all(|claim| claim.reason == Reason::ProjectTimeout));
    assert!(lock.as_file().try_lock().is_ok(), "a process of the worker lives on");
}

#[test]
fn a_worker_over_its_memory_limit_is_killed() {
    let mut settings = scripted("sleep 10", Path::new("sh"));
    settings.limits.memory_bytes = 1;
    let run = launch(MIXED, &settings);
    let fault = Fault::Ended { ending: Ending::OutOfMemory, stderr: String::new() };
    assert_eq!(run.fault, Some(fault));
    assert_eq!(
        (run.status, run.failure),
        (RunStatus::Failed, FailureReason::InfrastructureFailure)
    );
}

#[test]
fn the_worker_is_needed_only_for_a_claim() {
    let missing = Settings::new("no-such-worker");
    let quiet = launch("static int M(int x) => x;", &missing);
    assert_eq!((quiet.status, quiet.fault), (RunStatus::Complete, None));
    let run = launch(MIXED, &missing);
    assert_eq!((run.status, outcomes(&run)), (RunStatus::Failed, vec![Outcome::Unknown; 3]));
    assert!(run.fault.unwrap().to_string().contains("`no-such-worker` was not found"));
}
