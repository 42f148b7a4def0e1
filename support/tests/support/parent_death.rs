//! Each test starts a second copy of itself as the parent, and signals that.

use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use sharpgate_support::interrupt;
use sharpgate_support::process::{Ending, Limits, run};

use crate::{AMPLE, assert_dies, eventually, shell};

const PID_FILE: &str = "SHARPGATE_TEST_PID_FILE";

fn act_as_parent() -> ! {
    interrupt::install().unwrap();
    let script = format!("trap '' TERM; sleep 600 & echo $! > \"${PID_FILE}\"; wait");
    let output = run(&mut shell(&script), b"", AMPLE, Limits::default()).unwrap();
    assert_eq!(output.ending, Ending::Interrupted);
    std::process::exit(42)
}

/// Gives the parent's exit status, once its grandchild is dead too.
fn signal_parent(test: &str, signal: Signal) -> ExitStatus {
    if env::var_os(PID_FILE).is_some() {
        act_as_parent();
    }
    let pid_file = tempfile::NamedTempFile::new().unwrap();
    let mut parent = Command::new(env::current_exe().unwrap())
        .args(["--exact", &format!("parent_death::{test}")])
        .env(PID_FILE, pid_file.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let grandchild = || fs::read_to_string(&pid_file).unwrap();
    eventually("the grandchild runs", || grandchild().ends_with('\n'));
    kill_process(Pid::from_child(&parent), signal).unwrap();
    let status = parent.wait().unwrap();
    assert_dies(&grandchild());
    status
}

#[test]
fn kill_9_leaves_no_descendant() {
    assert_eq!(signal_parent("kill_9_leaves_no_descendant", Signal::KILL).code(), None);
}

#[test]
fn ctrl_c_ends_the_run_as_interrupted() {
    assert_eq!(signal_parent("ctrl_c_ends_the_run_as_interrupted", Signal::INT).code(), Some(42));
}
