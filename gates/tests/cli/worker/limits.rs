//! A solver that does not come back.

use std::process::Command;

use sharpgate_verifier::Reason;
use sharpgate_worker::{Fault, Limits, RunStatus};

use super::*;
use crate::project::{Project, Run as Output};

fn without_budget(limits: Limits) -> Run {
    let mut settings = Settings { limits, ..settings() };
    (settings.effort.query_rlimit, settings.effort.method_rlimit) = (u32::MAX, u32::MAX);
    launch(HARD, &settings)
}

/// `Unjudged` shows that the worker answered and left cleanly, with a thread still in Z3.
#[test]
fn the_worker_gives_up_on_a_callable_or_on_the_project_by_itself() {
    let ample =
        Limits { project_milliseconds: 15_000, grace_milliseconds: 60_000, ..Limits::default() };
    for (limits, reason) in [
        (Limits { method_milliseconds: Some(100), ..ample }, Reason::MethodTimeout),
        (Limits { project_milliseconds: 100, ..ample }, Reason::ProjectTimeout),
    ] {
        let run = without_budget(limits);
        assert_eq!(run.fault, Some(Fault::Unjudged { method: "M".into(), reason }));
        assert_eq!(run.status, RunStatus::TimedOut);
    }
}

#[test]
fn a_limit_that_passes_decides_the_exit_code() {
    let project = Project::new();
    let check = ["check", "A.cs", "--query-rlimit=4000000000", "--method-rlimit=4000000000"];
    let with = |limit| project.write("A.cs", HARD).gates(&[&check[..], &[limit]].concat());
    with("--project-milliseconds=50").exits(124);
    with("--memory-bytes=1000000").exits(3).says("went over its memory limit");
}

/// Two spare descriptors are enough to read a source, and too few to start the group's keeper.
#[test]
fn a_worker_that_cannot_be_contained_has_its_own_exit_code() {
    let project = Project::new();
    project.write("A.cs", HARD);
    let script = r#"exec 3<&- 4<&-; ulimit -n 5; exec "$0" check A.cs --format json"#;
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_gates")]).current_dir(project.path(""));
    let run = Output::from(command.output().unwrap()).exits(125).says("could not be contained");
    assert_eq!(run.json()["claims"][0]["outcome"], "Unknown");
}

#[test]
fn the_command_is_hidden_and_refuses_what_is_no_artifact() {
    let project = Project::new();
    assert!(!project.gates(&["--help"]).exits(0).stdout.contains("\n  worker"));
    let source = std::fs::File::open(project.write("A.cs", HARD).path("A.cs")).unwrap();
    let output = Output::from(project.command(&["worker"]).stdin(source).output().unwrap());
    assert_eq!(output.exits(2).says("the artifact is unusable").stdout, "");
    project.gates(&["worker", "--read", "."]).exits(3).says("result.json");
}

#[test]
fn a_limit_that_does_not_parse_leaves_no_earlier_success() {
    let project = Project::new();
    project.write("A.cs", "class C { }");
    for outputs in
        [&["--publish", "out", "--sarif=a.sarif"], &["--publish=out", "--sarif", "a.sarif"]]
    {
        project.gates(&[&["check", "A.cs"], &outputs[..]].concat()).exits(0);
        assert!(project.path("out/result.json").exists());
        project.gates(&[&["check", "A.cs", "--query-rlimit=0"], &outputs[..]].concat()).exits(2);
        assert!(!project.path("out/result.json").exists(), "the earlier result stayed");
        assert_eq!(std::fs::read(project.path("a.sarif")).unwrap(), b"");
    }
}
