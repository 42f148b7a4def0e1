//! What a run came to: each claim's result, each callable's coverage, and the status of the whole.

use serde::{Deserialize, Serialize};
use sharpgate_verifier::stages::{Discovered, Selected, Verdict};
use sharpgate_verifier::{ClaimKind, Location, Reason, Report};

use crate::accept::Accepted;
use crate::documents::Request;
use crate::protocol::Manifest;
use crate::{CacheUse, FailureReason, Fault, RunStatus};

#[derive(Clone, Debug)]
pub struct Run {
    /// If the worker gave no usable answer, every claim is Unknown.
    pub report: Report,
    /// For each callable that makes a claim, in source order.
    pub coverage: Vec<Coverage>,
    pub status: RunStatus,
    pub failure: FailureReason,
    /// There is one unless the run is complete.
    pub fault: Option<Fault>,
    pub cache: CacheUse,
    pub(crate) manifest: Manifest,
    pub(crate) request: Request,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub id: String,
    pub method: String,
    pub location: Location,
    pub reason: CoverageReason,
}

impl Coverage {
    /// Whether each claim is Proven or Refuted. A call site may also be Unknown for what its code
    /// says, since the caller need not be annotated.
    pub fn is_complete(&self) -> bool {
        self.reason == CoverageReason::None
    }
}

/// Why coverage is incomplete. Where several apply, the last is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CoverageReason {
    None,
    SemanticUnknown,
    UnsupportedContract,
    UnsupportedCallable,
    MethodTimeout,
    ProjectTimeout,
    Canceled,
    InfrastructureFailure,
}

impl CoverageReason {
    fn of(kind: ClaimKind, reason: Reason) -> Self {
        match reason {
            Reason::MethodTimeout => Self::MethodTimeout,
            Reason::ProjectTimeout => Self::ProjectTimeout,
            Reason::Canceled => Self::Canceled,
            _ if reason.is_fatal() => Self::InfrastructureFailure,
            _ if reason == Reason::None || kind == ClaimKind::Precondition => Self::None,
            Reason::UnsupportedCallable => Self::UnsupportedCallable,
            Reason::UnsupportedContract => Self::UnsupportedContract,
            _ => Self::SemanticUnknown,
        }
    }
}

impl Run {
    pub(crate) fn new(
        found: &Discovered<'_>,
        manifest: Manifest,
        request: Request,
        answered: Result<Accepted, Fault>,
    ) -> Self {
        let (Accepted { verdicts, cache }, fault) = match answered {
            Ok(accepted) => (accepted, None),
            Err(fault) => {
                let verdicts = found.unjudged(fault.reason(), "The worker gave no answer.");
                (Accepted { verdicts, cache: CacheUse::default() }, Some(fault))
            }
        };
        let coverage = found.callables().zip(&verdicts).map(coverage).collect();
        let report = found.report(verdicts);
        let fault = fault.or_else(|| gravest(&report));
        let status = fault.as_ref().map_or(RunStatus::Complete, |it| RunStatus::with(it.reason()));
        let failure = fault.as_ref().map_or(FailureReason::None, Fault::failure);
        Self { report, coverage, status, failure, fault, cache, manifest, request }
    }
}

fn coverage((callable, verdicts): (Selected<'_>, &Vec<Verdict>)) -> Coverage {
    let claims = callable.kinds.iter().zip(verdicts);
    let reasons = claims.map(|(&kind, verdict)| CoverageReason::of(kind, verdict.reason));
    Coverage {
        id: callable.identity.callable.clone(),
        method: callable.name.to_owned(),
        reason: reasons.max().unwrap_or(CoverageReason::None),
        location: callable.location,
    }
}

/// A failure comes first, because it puts the other answers in doubt.
fn gravest(report: &Report) -> Option<Fault> {
    let first_with = |status| report.claims.iter().find(|it| RunStatus::with(it.reason) == status);
    let statuses = [RunStatus::Failed, RunStatus::Canceled, RunStatus::TimedOut];
    let claim = statuses.into_iter().find_map(first_with)?;
    Some(Fault::Unjudged { method: claim.method.clone(), reason: claim.reason })
}
