//! What Linux's `/proc` says of a process. Elsewhere there seem to be no processes.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, getpid, kill_process};

pub(super) struct Status {
    pub id: Pid,
    parent: i32,
    pub group: i32,
    is_zombie: bool,
    pub started: u64,
    pub cpu: Duration,
    pub resident_bytes: u64,
}

impl Status {
    pub(super) fn id_of(child: u32) -> Pid {
        Pid::from_raw(child as i32).expect("a child's number is positive")
    }

    pub(super) fn of(id: Pid) -> Option<Self> {
        let stat = fs::read(format!("/proc/{}/stat", id.as_raw_pid())).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name in parentheses may hold anything. Field 3 of proc_pid_stat(5) follows it.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            id,
            parent: field(4)? as i32,
            group: field(5)? as i32,
            is_zombie: fields[0] == "Z",
            started: field(22)?,
            cpu: Duration::from_secs(field(14)? + field(15)?) / clock_ticks_per_second() as u32,
            resident_bytes: field(24)? * page_size() as u64,
        })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|it| Pid::from_raw(it.file_name().to_str()?.parse().ok()?));
        ids.filter_map(Self::of)
    }

    pub(super) fn children(parent: Pid) -> impl Iterator<Item = Self> {
        Self::all().filter(move |it| it.parent == parent.as_raw_pid())
    }

    /// The time of its start tells it from a later process with its number.
    pub(super) fn is_alive(&self) -> bool {
        Self::of(self.id).is_some_and(|now| now.started == self.started && !now.is_zombie)
    }

    pub(super) fn freeze(&self) {
        let _ = kill_process(self.id, Signal::STOP);
    }

    pub(super) fn interrupt(&self) {
        let _ = kill_process(self.id, Signal::INT);
    }
}

pub fn own_resident_bytes() -> Option<u64> {
    Status::of(getpid()).map(|it| it.resident_bytes)
}
