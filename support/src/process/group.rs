//! Process groups: everything in the runner that depends on the operating system.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use super::Ending;

/// The keeper leads the group and reads a pipe that only this process can write. However this
/// process dies the pipe closes, and the keeper kills the group. Linux's parent-death signal would
/// miss grandchildren, and fires when the starting *thread* ends.
const KEEPER: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/// Whether this system can enforce a memory limit.
pub const MEASURES_MEMORY: bool = cfg!(target_os = "linux");

/// A process group, killed on drop. The keeper is reaped last, so until then the group's number
/// cannot pass to a stranger.
pub(super) struct Group {
    keeper: Child,
}

impl Group {
    pub(super) fn new() -> io::Result<Self> {
        let keeper = Command::new("/bin/sh")
            .args(["-c", KEEPER])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { keeper })
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.id().as_raw_pid()).spawn()
    }

    pub(super) fn ask_to_stop(&self) {
        self.signal(Signal::TERM);
    }

    pub(super) fn kill(&self) {
        self.signal(Signal::KILL);
    }

    /// Resident memory, not address space: .NET reserves far more of that than it uses.
    pub(super) fn resident_bytes(&self) -> u64 {
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let group = self.keeper.id().to_string();
        let pages = processes.filter_map(|entry| {
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // The name in parentheses may hold anything. Field 3 of proc_pid_stat(5) follows it.
            let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
            let (its_group, resident) = (fields.get(5 - 3)?, fields.get(24 - 3)?);
            resident.parse::<u64>().ok().filter(|_| *its_group == group)
        });
        pages.sum::<u64>() * rustix::param::page_size() as u64
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.keeper)
    }

    fn signal(&self, signal: Signal) {
        // This fails only when nobody is left to receive it.
        let _ = kill_process_group(self.id(), signal);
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
