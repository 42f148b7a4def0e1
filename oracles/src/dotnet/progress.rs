//! What a dead host was doing, from the note that `Watchdog.cs` keeps in a mapped file.

use std::fs::File;
use std::io::{self, Read, Seek};

use sharpgate_support::process::Ending;

use super::{Cause, Failure, Stage};

pub(super) struct Death {
    /// The position in the request of the program that was being worked on, if only one was.
    pub program: Option<usize>,
    pub cause: Cause,
    stage: Stage,
    call: usize,
    /// An earlier program may have left behind a thread or a finalizer that is the real culprit.
    pub doubtful: bool,
}

impl Death {
    /// `ending` is `None` if the host was stopped for the length of its reply.
    pub(super) fn read(mut note: &File, ending: Option<Ending>, stderr: &str) -> io::Result<Self> {
        let mut slots = [[0; 4]; 5];
        note.rewind()?;
        note.read_exact(slots.as_flattened_mut())?;
        let [program, stage, call, verdict, unvetted] = slots.map(i32::from_ne_bytes);
        let cause = match (verdict, ending) {
            (1, _) | (_, Some(Ending::TimedOut | Ending::Interrupted)) => Cause::Hang,
            (2, _) | (_, Some(Ending::OutOfMemory)) => Cause::Memory,
            (_, None) => Cause::ResultsTooLarge,
            (_, Some(Ending::Exited(code))) => Cause::Exit(code),
            _ if stderr.starts_with("Stack overflow.") => Cause::StackOverflow,
            (_, Some(Ending::Signaled(signal))) => {
                Cause::Crash { signal, message: stderr.chars().take(2000).collect() }
            }
        };
        let stage = match stage {
            1 => Stage::Debug,
            2 => Stage::Release,
            3 => Stage::Allocation,
            4 => Stage::Trace,
            _ => Stage::Compilation,
        };
        let program = usize::try_from(program).ok();
        Ok(Self { program, cause, stage, call: call as usize, doubtful: unvetted != 0 })
    }

    pub(super) fn into_failure(self) -> Failure {
        let call = (self.stage != Stage::Compilation).then_some(self.call);
        Failure::Lost { cause: self.cause, stage: self.stage, call }
    }
}
