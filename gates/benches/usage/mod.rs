//! What Linux says that a process has used.

use std::fs;

const TICKS_PER_SECOND: f64 = 100.0;

/// Where the two times start among the fields of `stat` that follow the name.
pub(crate) const OWN: usize = 11;
pub(crate) const CHILDREN: usize = 13;

/// User and system time.
pub(crate) fn cpu_seconds(process: &str, whose: usize) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let fields = stat.rsplit(") ").next()?.split(' ').skip(whose).take(2);
    Some(fields.map(|it| it.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_PER_SECOND)
}

/// A size in `status`, such as `VmRSS`.
pub(crate) fn mebibytes(process: &str, key: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(key))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}
