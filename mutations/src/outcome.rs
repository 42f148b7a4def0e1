//! What can become of a mutant. `docs/mutations.md` lists the same outcomes.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The designated test failed on the designated assertion.
    Killed,
    /// The fuzzer found it.
    Detected,
    Survived,
    /// The test passes even with its target wrecked, so it does not use that code at all.
    NotExercised,
    /// Some other assertion or test failed.
    WrongFailure,
    TimedOut,
    OutOfMemory,
    Crashed,
    BuildFailed,
    TargetMissing,
    TargetAmbiguous,
    /// The filter selects nothing, or the test is skipped.
    NoTest,
    /// The test does not build or pass without the mutant.
    BaselineFailed,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// What the user needs to act on it.
    pub detail: String,
}

impl Outcome {
    pub fn because(self, detail: impl fmt::Display) -> Verdict {
        Verdict { outcome: self, detail: detail.to_string() }
    }
}
