//! A run that is stopped passes nothing, leaves nothing behind, and can be resumed.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::*;

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never came true that {what}");
        sleep(Duration::from_millis(10));
    }
}

/// A commit that has passed, and a second run of it which hangs in the test of mutant `b`.
struct Hanging {
    project: Project,
    flags: String,
    gates: Child,
    /// A process that the test has started, in a process group of its own.
    grandchild: String,
}

fn hang() -> Hanging {
    let project = Project::with_mutants();
    let hangs = "b=2; if [ $HANG ]; then timeout 600 sleep 600 & echo $! >$HANG; wait; fi";
    project.write("gates.toml", format!("{CONFIG}minimum-test-seconds = 600"));
    let flags = project.replace(CATALOG, "b=2", hangs).committed();
    project.mutations(&flags).exits(0);
    let mut command = project.mutations_command(&format!("{flags} --format json"));
    command.env("HANG", project.write(".cache/pid", "").path(".cache/pid"));
    let gates = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the test hangs", || project.text_of(".cache/pid").ends_with('\n'));
    let grandchild = project.text_of(".cache/pid").trim().to_owned();
    assert!(is_running(&grandchild));
    Hanging { project, flags, gates, grandchild }
}

/// A zombie, which nobody may be there to reap, is not.
fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn kill_9_leaves_no_pass_no_orphan_and_no_changed_source() {
    let Hanging { project, flags, mut gates, grandchild } = hang();
    gates.kill().and_then(|()| gates.wait()).unwrap();
    eventually("the orphan is dead", || !is_running(&grandchild));
    let evidence = project.json_of(EVIDENCE);
    assert!(evidence["status"] == "incomplete" && evidence["finished"] == false);
    assert_eq!(project.text_of("code.sh"), "a=1\nb=1\nc=1\n");

    // The workspace still holds the mutant, which the next baseline must not see.
    project.take_calls();
    let answer = project.mutations(&format!("{flags} --resume --format json")).exits(0).json();
    assert_eq!(column(&answer, "resumed"), ["a true", "b false", "c false"]);
    assert_eq!(project.take_calls(), ["b 111", "b 111", "a 111", "a 111", "b 121", "a 213"]);
    assert_eq!(project.json_of(EVIDENCE)["qualifies"], true);
}

#[test]
fn ctrl_c_reports_what_was_done_and_frees_a_run_that_waits() {
    let Hanging { project, flags, gates, grandchild } = hang();
    let mut command = project.mutations_command(&format!("{flags} --out out"));
    let said = fs::File::create(project.path(".cache/said")).unwrap();
    let mut waiter = command.stdout(Stdio::null()).stderr(said).spawn().unwrap();
    eventually("it waits", || project.text_of(".cache/said").contains("waiting for the run"));

    Command::new("sh").args(["-c", &format!("kill -s INT {}", gates.id())]).status().unwrap();
    let answer = Run::from(gates.wait_with_output().unwrap()).exits(130).json();
    assert_eq!(column(&answer, "outcome"), ["a killed"]);
    assert_eq!(answer["pending"], serde_json::json!(["sums/b", "sums/c"]));
    assert_eq!(project.json_of(EVIDENCE)["status"], "incomplete");
    eventually("the orphan is dead", || !is_running(&grandchild));
    assert!(waiter.wait().unwrap().success());
}

#[test]
fn only_the_intact_kills_of_this_commit_are_resumed() {
    let project = Project::with_mutants();
    let resumed = |flags: &str, words: &str| {
        let run = project.mutations(&format!("{flags} --resume --format json")).exits(1);
        column(&run.says(words).json(), "resumed")
    };
    let afresh = ["a false", "b false", "c false"];
    let flags = project.replace(CATALOG, "c=3 a=2", "c=3").committed();
    assert_eq!(resumed(&flags, "nothing to resume"), afresh);
    assert_eq!(resumed(&flags, "survived"), ["a true", "b true", "c false"]);
    project.replace("target/gates/mutations/progress.json", "survived", "killed");
    assert_eq!(resumed(&flags, "was altered"), afresh);
    assert_eq!(resumed(&project.write("new.txt", "").committed(), "another commit"), afresh);
}
