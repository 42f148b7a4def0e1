//! Process groups. With `status`, this is all in the runner that depends on the operating system.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::Ending;
use super::status::Status;

/// The keeper leads the group and reads a pipe that only this process can write. However this
/// process dies the pipe closes, and the keeper kills the group. Linux's parent-death signal would
/// miss grandchildren, and fires when the starting *thread* ends.
const KEEPER: &str = r#"trap '' HUP INT TERM; read -r _
for file in $(grep -lsF "$1_$$=" /proc/[0-9]*/environ); do file=${file%/*}; kill -s KILL "${file##*/}"; done
kill -s KILL 0"#;

/// Whether this system can enforce a memory limit.
pub const MEASURES_MEMORY: bool = cfg!(target_os = "linux");

/// A process group, killed on drop. The keeper is reaped last, so until then the group's number
/// cannot pass to a stranger.
pub(super) struct Group {
    keeper: Child,
    /// An environment variable. On Linux it finds the descendants that have left the group, as
    /// those of `timeout` do.
    tag: String,
}

impl Group {
    pub(super) fn new() -> io::Result<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let prefix = format!("SHARPGATE_GROUP_{}", now.as_nanos());
        let keeper = Command::new("/bin/sh")
            .args(["-c", KEEPER, "keeper", &prefix])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { tag: format!("{prefix}_{}", keeper.id()), keeper })
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let child = command.env(&self.tag, "1").process_group(self.id().as_raw_pid()).spawn();
        // The command may be run again.
        command.env_remove(&self.tag);
        child
    }

    pub(super) fn ask_to_stop(&self) {
        self.signal(Signal::TERM);
    }

    pub(super) fn kill(&self) {
        self.signal(Signal::KILL);
    }

    /// Resident memory, not address space: .NET reserves far more of that than it uses.
    pub(super) fn resident_bytes(&self) -> u64 {
        self.members().map(|member| member.resident_bytes).sum()
    }

    /// Empty where there is no `/proc`.
    fn members(&self) -> impl Iterator<Item = Status> {
        let since = Status::of(self.id()).map_or(0, |keeper| keeper.started);
        Status::all().filter(move |process| {
            process.group == self.id().as_raw_pid()
                || process.started >= since && self.is_tagged(process.id)
        })
    }

    fn is_tagged(&self, id: Pid) -> bool {
        let variable = format!("{}=1", self.tag);
        let environment = fs::read(format!("/proc/{}/environ", id.as_raw_pid()));
        environment.is_ok_and(|all| all.split(|&it| it == 0).any(|it| it == variable.as_bytes()))
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.keeper)
    }

    fn signal(&self, signal: Signal) {
        // This fails only when nobody is left to receive it.
        let _ = kill_process_group(self.id(), signal);
        for stray in self.members().filter(|member| member.group != self.id().as_raw_pid()) {
            let _ = kill_process(stray.id, signal);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.keeper.wait();
    }
}

pub(super) fn ending(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) => Ending::Signaled(signal),
        None => Ending::Exited(status.code().unwrap_or(-1)),
    }
}
