//! Every way in which a command can end. `docs/command-line.md` lists the same codes.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Exit {
    /// Everything asked for was checked, and held.
    Passed = 0,
    /// A gate failed, or there are findings.
    Failed = 1,
    /// The command line or an input file is at fault.
    BadInput = 2,
    /// Something could not be checked, or a tool broke.
    Incomplete = 3,
    /// `gates check` only, as in SharpProof: the user stopped the run.
    Canceled = 4,
    /// `gates check` only, as in SharpProof: a claim is Refuted.
    Refuted = 5,
    /// `gates check` only, as in SharpProof: a policy is not met, or a diagnostic is an error.
    Unmet = 6,
    /// `gates check` only, as in SharpProof: a time limit has passed.
    TimedOut = 124,
    /// `gates check` only, as in SharpProof: the worker could not be put under its limits.
    Uncontained = 125,
    /// The user stopped the run.
    Interrupted = sharpgate_support::interrupt::EXIT_CODE,
}

/// The `status` field of every JSON document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    Incomplete,
}

impl Exit {
    pub(crate) fn status(self) -> Status {
        match self {
            Self::Passed => Status::Passed,
            Self::Failed | Self::Refuted | Self::Unmet => Status::Failed,
            Self::BadInput
            | Self::Incomplete
            | Self::Canceled
            | Self::TimedOut
            | Self::Uncontained
            | Self::Interrupted => Status::Incomplete,
        }
    }
}
