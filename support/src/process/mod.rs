//! The one way to start a child process.
//!
//! Every child has a deadline, has both output streams drained, and lives in a process group of
//! its own. The group is cleared when the run ends in any way, and when this process dies.

mod cancel;
mod child;
mod group;
mod session;
mod started;
mod status;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

#[doc(hidden)]
pub use cancel::{Cancellation, Helper, cancel};
use child::Child;
pub use group::MEASURES_MEMORY;
pub use session::{ExchangeError, Session};
pub use started::{Started, exit_at_once};
#[doc(hidden)]
pub use status::own_resident_bytes;

/// What a child may use, apart from time.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Bytes kept of each output stream.
    pub output: usize,
    /// Resident bytes of the whole group. It is sampled, so a child can briefly overshoot.
    pub memory: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { output: 64 << 20, memory: None }
    }
}

/// Why a child is no longer running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error("exited with code {0}")]
    Exited(i32),
    /// By a signal that the runner did not send.
    #[error("was killed by signal {0}")]
    Signaled(i32),
    #[error("ran past its time limit")]
    TimedOut,
    #[error("went over its memory limit")]
    OutOfMemory,
    #[error("was interrupted")]
    Interrupted,
}

/// The end of an output stream, up to [`Limits::output`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Captured {
    pub bytes: Vec<u8>,
    /// Part of the stream is missing, so `bytes` must not be taken for the child's answer.
    pub truncated: bool,
}

impl Captured {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub ending: Ending,
    pub stdout: Captured,
    pub stderr: Captured,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("`{}` was not found", program.display())]
    NotFound { program: OsString },
    #[error("cannot start `{}`: no folder {}", program.display(), folder.display())]
    NoFolder { program: OsString, folder: PathBuf },
    #[error("cannot start `{}`: {cause}", program.display())]
    Uncontained { program: OsString, cause: io::Error },
    #[error("cannot start `{}`: {cause}", program.display())]
    Other { program: OsString, cause: io::Error },
}

/// Runs `command` to its end, with `input` on its standard input. Whatever the command says about
/// its standard streams is overridden.
pub fn run(
    command: &mut Command,
    input: &[u8],
    timeout: Duration,
    limits: Limits,
) -> Result<Output, StartError> {
    let child = Child::start(command, limits)?;
    child.send(input.to_vec());
    Ok(child.finish(timeout))
}
