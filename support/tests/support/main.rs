mod files;
mod parent_death;
mod run;
mod scratch;
mod session;
mod workers;

use std::process::Command;
use std::time::{Duration, Instant};

/// A deadline that only a hang can reach.
const AMPLE: Duration = Duration::from_secs(120);

fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    command
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < AMPLE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// An orphan stays a zombie where nothing reaps it, which counts as dead.
fn assert_dies(pid: &str) {
    let pid: u32 = pid.trim().parse().unwrap();
    eventually("the process is dead", || {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |s| s.contains(") Z "))
    });
}
