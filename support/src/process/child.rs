//! A running child. One thread serves each pipe, so that no pipe can hold up a deadline.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::group::{self, Group};
use super::{Captured, Ending, Limits, Output, StartError};
use crate::interrupt;

/// How long a child has between the polite stop and the kill.
const GRACE: Duration = Duration::from_secs(1);
/// How long the pipes may take to empty once the group is dead. Only a process that has escaped
/// can keep them open.
const DRAIN: Duration = Duration::from_secs(5);
/// How often Ctrl-C and memory are looked at.
const POLL: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct Stream {
    pub(super) bytes: VecDeque<u8>,
    pub(super) overflowed: bool,
    closed: bool,
}

impl Stream {
    fn take(&mut self) -> Captured {
        let bytes = std::mem::take(&mut self.bytes).into();
        Captured { bytes, truncated: self.overflowed || !self.closed }
    }
}

#[derive(Default)]
pub(super) struct State {
    pub(super) stdout: Stream,
    stderr: Stream,
    exit: Option<Ending>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_until(
        &self,
        timeout: Duration,
        mut ready: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(self.lock(), timeout, |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn drain(&self, mut pipe: impl Read, cap: usize, stream: fn(&mut State) -> &mut Stream) {
        let mut chunk = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return self.update(|state| stream(state).closed = true),
                Ok(length) => self.update(|state| {
                    let stream = stream(state);
                    stream.bytes.extend(&chunk[..length]);
                    let excess = stream.bytes.len().saturating_sub(cap);
                    stream.bytes.drain(..excess);
                    stream.overflowed |= excess > 0;
                }),
            }
        }
    }
}

/// Dropping it kills the child and all its descendants.
pub(super) struct Child {
    pub(super) id: u32,
    group: Group,
    shared: Arc<Shared>,
    stdin: Option<mpsc::Sender<Vec<u8>>>,
    memory_limit: Option<u64>,
    memory_checked: Instant,
    pub(super) grace: Duration,
}

impl Child {
    pub(super) fn start(command: &mut Command, limits: Limits) -> Result<Self, StartError> {
        let program = command.get_program().to_owned();
        // The system reports this with the same code as a missing program.
        if let Some(folder) = command.get_current_dir().filter(|folder| !folder.is_dir()) {
            return Err(StartError::NoFolder { program, folder: folder.to_owned() });
        }
        Self::spawn(command, limits).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => StartError::NotFound { program },
            // The system never gives this kind, and `spawn` does for a limit it cannot set up.
            io::ErrorKind::Other => StartError::Uncontained { program, cause },
            _ => StartError::Other { program, cause },
        })
    }

    fn spawn(command: &mut Command, limits: Limits) -> io::Result<Self> {
        if limits.memory.is_some() && !group::MEASURES_MEMORY {
            return Err(io::Error::other("memory limits are not supported on this system"));
        }
        let group = Group::new().map_err(|cause| io::Error::other(format!("/bin/sh: {cause}")))?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = group.spawn(command)?;
        let id = process.id();
        let mut stdin = process.stdin.take().expect("stdin is piped");
        let stdout = process.stdout.take().expect("stdout is piped");
        let stderr = process.stderr.take().expect("stderr is piped");

        let shared = Arc::new(Shared::default());
        let (sender, inputs) = mpsc::channel::<Vec<u8>>();
        serve(&shared, move |shared| {
            let ending = process.wait().map_or(Ending::Exited(-1), group::ending);
            shared.update(|state| state.exit = Some(ending));
        })?;
        serve(&shared, move |shared| shared.drain(stdout, limits.output, |all| &mut all.stdout))?;
        serve(&shared, move |shared| shared.drain(stderr, limits.output, |all| &mut all.stderr))?;
        // A child may leave its input unread. Its ending tells whether that was a fault.
        serve(&shared, move |_| drop(inputs.iter().try_for_each(|bytes| stdin.write_all(&bytes))))?;
        Ok(Self {
            id,
            group,
            shared,
            stdin: Some(sender),
            memory_limit: limits.memory,
            memory_checked: Instant::now(),
            grace: GRACE,
        })
    }

    pub(super) fn send(&self, bytes: Vec<u8>) {
        if let Some(stdin) = &self.stdin {
            let _ = stdin.send(bytes);
        }
    }

    /// Waits until `answer` gives a value, or else until there is a reason to give up.
    pub(super) fn wait_for<T>(
        &mut self,
        timeout: Duration,
        mut answer: impl FnMut(&mut State) -> Option<T>,
    ) -> Result<T, Ending> {
        let started = Instant::now();
        loop {
            if interrupt::requested() {
                return Err(Ending::Interrupted);
            }
            if self.is_over_memory() {
                return Err(Ending::OutOfMemory);
            }
            let mut found = None;
            let pause = POLL.min(timeout.saturating_sub(started.elapsed()));
            let state = self.shared.wait_until(pause, |state| {
                found = found.take().or_else(|| answer(state));
                found.is_some() || state.exit.is_some()
            });
            match (found, state.exit) {
                (Some(found), _) => return Ok(found),
                (None, Some(ending)) => return Err(ending),
                (None, None) if started.elapsed() >= timeout => return Err(Ending::TimedOut),
                (None, None) => {}
            }
        }
    }

    /// Closes the child's input and waits for it to exit.
    pub(super) fn finish(mut self, timeout: Duration) -> Output {
        self.stdin = None;
        let (Ok(ending) | Err(ending)) = self.wait_for(timeout, |state| state.exit);
        self.stop(ending)
    }

    /// Clears the group and collects what was written.
    pub(super) fn stop(&mut self, ending: Ending) -> Output {
        if matches!(ending, Ending::TimedOut | Ending::Interrupted) {
            self.group.ask_to_stop();
            drop(self.shared.wait_until(self.grace, is_over));
        }
        // A stray is not recognised while it is starting another program, so one round may miss it.
        let started = Instant::now();
        let mut state = loop {
            self.group.kill();
            let mut state = self.shared.wait_until(POLL, is_over);
            if is_over(&mut state) || started.elapsed() >= DRAIN {
                break state;
            }
        };
        Output { ending, stdout: state.stdout.take(), stderr: state.stderr.take() }
    }

    fn is_over_memory(&mut self) -> bool {
        let Some(limit) = self.memory_limit else { return false };
        if self.memory_checked.elapsed() < POLL {
            return false;
        }
        self.memory_checked = Instant::now();
        self.group.resident_bytes() > limit
    }
}

fn is_over(state: &mut State) -> bool {
    state.exit.is_some() && state.stdout.closed && state.stderr.closed
}

fn serve(shared: &Arc<Shared>, job: impl FnOnce(&Shared) + Send + 'static) -> io::Result<()> {
    let shared = Arc::clone(shared);
    thread::Builder::new().spawn(move || job(&shared)).map(drop)
}
