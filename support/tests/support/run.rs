use std::process::Command;
use std::time::Duration;

use sharpgate_support::process::{Ending, Limits, Output, StartError, run};

use crate::{AMPLE, assert_dies, shell};

fn run_script(script: &str, timeout: Duration) -> Output {
    run(&mut shell(script), b"", timeout, Limits::default()).unwrap()
}

#[test]
fn exit_codes_and_signals_are_told_apart() {
    let output = run_script("echo out; echo err >&2; exit 7", AMPLE);
    assert_eq!(output.ending, Ending::Exited(7));
    assert_eq!((output.stdout.text(), output.stderr.text()), ("out\n".into(), "err\n".into()));
    assert!(!output.stdout.truncated);
    assert_eq!(run_script("kill -s KILL $$", AMPLE).ending, Ending::Signaled(9));
}

#[test]
fn a_missing_program_is_not_confused_with_a_missing_folder() {
    let start = |command: &mut Command| run(command, b"", AMPLE, Limits::default()).unwrap_err();
    assert!(matches!(start(&mut Command::new("no-such-program")), StartError::NotFound { .. }));
    assert!(matches!(start(shell(":").current_dir("/no/such")), StartError::NoFolder { .. }));
}

#[test]
fn full_pipes_block_nobody_and_only_the_end_is_kept() {
    let limits = Limits { output: 1000, ..Limits::default() };
    let mut command = shell("head -c 3000000 /dev/zero >&2; cat; printf end");
    let output = run(&mut command, &vec![b'x'; 3_000_000], AMPLE, limits).unwrap();
    assert!(output.succeeded() && output.stdout.truncated && output.stderr.truncated);
    assert_eq!(output.stdout.text(), "x".repeat(997) + "end");
}

#[test]
fn a_grandchild_does_not_outlive_a_normal_exit() {
    let output = run_script("sleep 600 & echo $!", AMPLE);
    assert!(output.succeeded());
    assert_dies(&output.stdout.text());
}

#[test]
fn nor_does_one_that_has_left_the_group() {
    let output = run_script("setsid sh -c 'sleep 600 & echo $!'", AMPLE);
    assert!(output.succeeded() && !output.stdout.truncated);
    assert_dies(&output.stdout.text());
}

/// Runs a script to its deadline, with a longer one if a busy machine had not let it get ready.
fn time_out(script: &str) -> Output {
    let mut outputs = [200, 2_000, 20_000].map(Duration::from_millis).into_iter();
    let output = outputs.find_map(|timeout| {
        Some(run_script(script, timeout)).filter(|output| !output.stdout.bytes.is_empty())
    });
    output.unwrap()
}

#[test]
fn a_late_child_is_first_asked_to_stop() {
    let output = time_out("trap 'echo tidied >&2; exit 0' TERM; sleep 600 & echo ready; wait");
    assert_eq!((output.ending, output.stderr.text()), (Ending::TimedOut, "tidied\n".into()));
}

#[test]
fn a_late_child_that_ignores_the_request_is_killed_with_its_children() {
    let output = time_out("trap '' TERM; sleep 600 & echo $!; wait");
    assert_eq!(output.ending, Ending::TimedOut);
    assert_dies(&output.stdout.text());
}

#[test]
fn the_memory_limit_counts_grandchildren() {
    let limits = Limits { memory: Some(32 << 20), ..Limits::default() };
    let ending = |script| run(&mut shell(script), b"", AMPLE, limits).unwrap().ending;
    assert_eq!(
        ending("{ head -c 100M /dev/zero; sleep 600; } | tail -c 100M"),
        Ending::OutOfMemory
    );
    assert_eq!(ending("sleep 0.2"), Ending::Exited(0));
}
