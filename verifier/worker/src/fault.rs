//! Why a run is not complete, and what SharpProof calls that.

use serde::{Deserialize, Serialize};
use sharpgate_support::process::Ending;
use sharpgate_verifier::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunStatus {
    Complete,
    TimedOut,
    Canceled,
    Failed,
}

/// Why a run has failed. Any other has `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailureReason {
    None,
    InvalidRequest,
    CompilerManifestMismatch,
    InfrastructureFailure,
    MalformedResult,
    CounterexampleReplayFailed,
    ContainmentFailure,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the worker was not started: {0}")]
    NotStarted(String),
    #[error("the worker could not be contained: {0}")]
    Uncontained(String),
    #[error("the worker {ending}{}{stderr}", if stderr.is_empty() { "" } else { ": " })]
    Ended { ending: Ending, stderr: String },
    #[error("the worker refused its input: {0}")]
    InvalidRequest(String),
    #[error("the worker refused its input: {0}")]
    ManifestMismatch(String),
    #[error("the worker's response is unusable: {0}")]
    MalformedResult(String),
    /// The worker has answered, and this is the gravest reason among its answers.
    #[error("`{method}` was not judged ({reason:?})")]
    Unjudged { method: String, reason: Reason },
}

impl Fault {
    /// For the claims that it leaves unanswered.
    pub(crate) fn reason(&self) -> Reason {
        match self {
            Self::Ended { ending: Ending::TimedOut, .. } => Reason::ProjectTimeout,
            Self::Ended { ending: Ending::Interrupted, .. } => Reason::Canceled,
            Self::Unjudged { reason, .. } => *reason,
            _ => Reason::InfrastructureFailure,
        }
    }

    pub(crate) fn failure(&self) -> FailureReason {
        match (self, self.reason()) {
            (Self::Uncontained(_), _) => FailureReason::ContainmentFailure,
            (Self::InvalidRequest(_), _) => FailureReason::InvalidRequest,
            (Self::ManifestMismatch(_), _) => FailureReason::CompilerManifestMismatch,
            (Self::MalformedResult(_), _) | (_, Reason::MalformedBackendResult) => {
                FailureReason::MalformedResult
            }
            (_, Reason::CounterexampleReplayFailed) => FailureReason::CounterexampleReplayFailed,
            (_, Reason::InfrastructureFailure) => FailureReason::InfrastructureFailure,
            _ => FailureReason::None,
        }
    }
}

impl RunStatus {
    /// The best that a run can be if one of its claims has this reason.
    pub(crate) fn with(reason: Reason) -> Self {
        match reason {
            _ if reason.is_fatal() => Self::Failed,
            Reason::Canceled => Self::Canceled,
            Reason::MethodTimeout | Reason::ProjectTimeout => Self::TimedOut,
            _ => Self::Complete,
        }
    }
}
