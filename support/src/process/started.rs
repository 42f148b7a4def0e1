//! A child that is started before its input is ready, and has its own grace for stopping.

use std::process::Command;
use std::time::Duration;

use super::child::Child;
use super::{Limits, Output, StartError};

/// Dropping it kills the child and all its descendants.
pub struct Started(Child);

impl Started {
    pub fn new(command: &mut Command, limits: Limits) -> Result<Self, StartError> {
        Child::start(command, limits).map(Self)
    }

    /// Like [`super::run`]. The time counts from now, and the kill comes `grace` after the polite
    /// stop.
    pub fn finish(mut self, input: Vec<u8>, timeout: Duration, grace: Duration) -> Output {
        self.0.grace = grace;
        self.0.send(input);
        self.0.finish(timeout)
    }
}

/// Ends this process without running the destructors of libraries, which other threads may still
/// be inside. It flushes nothing.
pub fn exit_at_once(code: u8) -> ! {
    signal_hook::low_level::exit(code.into())
}
