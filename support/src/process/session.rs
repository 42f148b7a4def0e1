//! A long-lived child that answers each line on its input with one line on its output.

use std::process::Command;
use std::time::Duration;

use super::child::Child;
use super::{Ending, Limits, Output, StartError};

/// Why a session is over. Its child has been stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExchangeError {
    /// The child died, or was stopped, before the reply was complete.
    #[error("{ending} before it replied{}{}", if stderr.is_empty() { "" } else { ":\n" }, stderr)]
    Ended { ending: Ending, stderr: String },
    #[error("sent a reply longer than the output limit")]
    ReplyTooLong,
}

/// Dropping it kills the child and all its descendants.
pub struct Session {
    /// After a failure a late reply could be taken for the next one, so the failure is final.
    child: Result<Child, ExchangeError>,
}

impl Session {
    /// [`Limits::output`] bounds one reply.
    pub fn start(command: &mut Command, limits: Limits) -> Result<Self, StartError> {
        Ok(Self { child: Ok(Child::start(command, limits)?) })
    }

    /// Sends one line and returns the next line of output, both without their line end.
    ///
    /// # Panics
    /// If `request` holds a line feed.
    pub fn exchange(
        &mut self,
        request: &[u8],
        timeout: Duration,
    ) -> Result<Vec<u8>, ExchangeError> {
        assert!(!request.contains(&b'\n'), "a request is one line");
        let child = self.child.as_mut().map_err(|failure| failure.clone())?;
        child.send([request, b"\n"].concat());
        let reply = receive(child, timeout);
        if let Err(failure) = &reply {
            self.child = Err(failure.clone());
        }
        reply
    }

    /// Closes the child's input and waits for it to exit, to learn whether it ended cleanly.
    pub fn finish(self, timeout: Duration) -> Result<Output, ExchangeError> {
        Ok(self.child?.finish(timeout))
    }
}

fn receive(child: &mut Child, timeout: Duration) -> Result<Vec<u8>, ExchangeError> {
    let mut searched = 0;
    let reply = child.wait_for(timeout, |state| {
        if state.stdout.overflowed {
            return Some(Err(ExchangeError::ReplyTooLong));
        }
        let bytes = &mut state.stdout.bytes;
        let start = std::mem::replace(&mut searched, bytes.len());
        let end = start + bytes.range(start..).position(|&byte| byte == b'\n')?;
        let line = bytes.drain(..end).collect();
        bytes.pop_front();
        Some(Ok(line))
    });
    reply.unwrap_or_else(|ending| {
        let Output { stdout, stderr, .. } = child.stop(ending);
        // A child that replies and then exits can be seen to exit before its reply is read.
        let last_reply = stdout.bytes.iter().position(|&byte| byte == b'\n');
        match (ending, last_reply) {
            (Ending::Exited(_) | Ending::Signaled(_), Some(end)) if !stdout.truncated => {
                Ok(stdout.bytes[..end].to_vec())
            }
            _ => Err(ExchangeError::Ended { ending, stderr: stderr.text().trim_end().to_owned() }),
        }
    })
}
