//! Times how a program that has started a busy helper answers Ctrl-C.

use std::process::Command;
use std::time::{Duration, Instant};

use super::child::Child;
use super::status::Status;
use super::{Ending, Limits, Output, StartError};

/// A helper that has used this much CPU time is past its start.
const BUSY: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helper {
    Running,
    /// Stopped by `SIGSTOP`, so that it can only be ended by force.
    Frozen,
}

#[derive(Debug)]
pub struct Cancellation {
    /// From the signal until the program had exited and its helper was gone. `None` if no helper
    /// got busy, and so no signal was sent.
    pub took: Option<Duration>,
    pub output: Output,
}

/// Only the program gets the signal. `timeout` bounds each wait. It needs Linux's `/proc`.
pub fn cancel(
    command: &mut Command,
    helper: Helper,
    timeout: Duration,
) -> Result<Cancellation, StartError> {
    let mut child = Child::start(command, Limits::default())?;
    let id = Status::id_of(child.id);
    let busy = match child.wait_for(timeout, |_| Status::children(id).find(|it| it.cpu >= BUSY)) {
        Ok(busy) => busy,
        Err(ending) => return Ok(Cancellation { took: None, output: child.stop(ending) }),
    };
    if helper == Helper::Frozen {
        busy.freeze();
    }
    let started = Instant::now();
    Status::of(id).inspect(Status::interrupt);
    let ending = child.wait_for(timeout, |_| None::<Ending>).unwrap_or_else(|ending| ending);
    while busy.is_alive() && started.elapsed() < timeout {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(Cancellation { took: Some(started.elapsed()), output: child.stop(ending) })
}
