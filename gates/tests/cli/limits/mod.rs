//! The limits of `docs/limits.md`: past them, and far up below them.

mod disk;
mod past;
mod scale;

use std::process::Command;

use crate::project::{Project, Run};

impl Project {
    /// Runs `gates` after a shell command that sets its limits.
    fn under(&self, limits: &str, arguments: &str) -> Run {
        let gates = self.command(&[]);
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{limits} && exec \"$0\" {arguments} --jobs 1"));
        shell.arg(gates.get_program()).current_dir(self.path(""));
        shell.env("SHARPGATE_CACHE", self.path(".cache")).output().unwrap().into()
    }

    /// The caps hold for each process, and a worker thread's stack counts as 256 MiB.
    fn capped(&self, cpu_seconds: u32, mebibytes: u32, arguments: &str) -> Run {
        self.under(&format!("ulimit -t {cpu_seconds} && ulimit -d {}", mebibytes << 10), arguments)
    }
}
