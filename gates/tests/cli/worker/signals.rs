//! `gates check` when its worker, or the command itself, is stopped from outside.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::HARD;
use crate::project::{Project, Run};

/// A `gates check` whose worker is at a claim that it will not finish. An earlier run has
/// published a success.
struct Stuck {
    project: Project,
    gates: Child,
    worker: u32,
}

impl Stuck {
    fn new() -> Self {
        let project = Project::new();
        let check = ["check", "A.cs", "--publish", "out", "--format", "json"];
        project.write("A.cs", "class C { }").gates(&check).exits(0);
        project.gates(&["worker", "--read", "out"]).exits(0).says("Complete");
        let budgets = ["--query-rlimit=4000000000", "--method-rlimit=4000000000"];
        let mut command = project.write("A.cs", HARD).command(&[&check[..], &budgets].concat());
        let gates = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let worker = eventually("a worker has started", || worker_of(gates.id()));
        Self { project, gates, worker }
    }

    /// What the command answered, and the status that is published, once the worker is dead.
    fn end(self) -> (Run, Option<String>) {
        let run = Run::from(self.gates.wait_with_output().unwrap());
        let is_dead = || stat(self.worker).is_none_or(|(state, _)| state == "Z");
        eventually("the worker is dead", || is_dead().then_some(()));
        let read = self.project.gates(&["worker", "--read", "out"]);
        assert_eq!(read.code == Some(0), self.project.path("out/result.json").exists());
        (run, (read.code == Some(0)).then(|| read.json()["runStatus"].as_str().unwrap().into()))
    }
}

/// The state and the parent of a process.
fn stat(process: u32) -> Option<(String, u32)> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    Some((fields.next()?.to_owned(), fields.next()?.parse().ok()?))
}

fn worker_of(gates: u32) -> Option<u32> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|&id| stat(id).is_some_and(|(_, parent)| parent == gates)).find(|id| {
        fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|it| it.contains("\0worker\0"))
    })
}

fn eventually<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn send(signal: &str, process: u32) {
    let script = format!("kill -s {signal} {process}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn a_worker_that_dies_fails_the_run_and_every_claim_is_still_listed() {
    let stuck = Stuck::new();
    send("KILL", stuck.worker);
    let (run, published) = stuck.end();
    let json = run.exits(3).says("the worker was killed by signal 9").json();
    assert_eq!(json["claims"][0]["reason"], "InfrastructureFailure");
    assert_eq!(published.as_deref(), Some("Failed"));
}

#[test]
fn ctrl_c_ends_even_a_frozen_worker() {
    let stuck = Stuck::new();
    send("STOP", stuck.worker);
    send("INT", stuck.gates.id());
    let (run, published) = stuck.end();
    run.exits(4);
    assert!(matches!(published.as_deref(), None | Some("Canceled")), "{published:?}");
}

#[test]
fn ctrl_c_ends_the_wait_for_another_publisher() {
    let project = Project::new();
    project.write("A.cs", "class C { }").write("out/result.json.lock", "");
    let lock = fs::File::open(project.path("out/result.json.lock")).unwrap();
    lock.lock().unwrap();
    let mut command = project.command(&["check", "A.cs", "--publish", "out"]);
    let mut gates = command.stderr(Stdio::null()).spawn().unwrap();
    let id = format!(" {} ", gates.id());
    let is_waiting = |line: &str| line.contains("->") && line.contains(&id);
    eventually("it waits for the lock", || {
        fs::read_to_string("/proc/locks").unwrap().lines().any(is_waiting).then_some(())
    });
    send("INT", gates.id());
    eventually("it has ended", || gates.try_wait().unwrap());
    assert_eq!(gates.wait().unwrap().code(), Some(4));
    assert!(!project.path("out/result.json").exists());
}

#[test]
fn a_killed_command_leaves_no_worker_and_no_result() {
    let stuck = Stuck::new();
    send("KILL", stuck.gates.id());
    let (run, published) = stuck.end();
    assert_eq!((run.code, published), (None, None));
}
