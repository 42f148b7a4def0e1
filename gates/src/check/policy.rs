//! What a run must achieve, and the diagnostics and exit code that follow from what it did.

use clap::ValueEnum;
use serde::Serialize;
use sharpgate_verifier::{
    ClaimKind, ClaimResult, Diagnostic, Features, Location, Outcome, Report, Severity,
};
use sharpgate_worker::{FailureReason, RunStatus};

use crate::exit::Exit;

/// How many callables a diagnostic for the whole run names.
const NAMED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Profile {
    Advisory,
    Strict,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(super) enum VerifyPolicy {
    Advisory,
    WarnOnUnknown,
    RequireProven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(super) enum AssumptionPolicy {
    Allow,
    Warn,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CallSites {
    Enforce,
    Report,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Policy {
    pub profile: Profile,
    pub features: Features,
    /// If not, claims are still judged, but only a diagnostic can fail the run.
    pub verify: bool,
    pub verify_policy: VerifyPolicy,
    pub assumption_policy: AssumptionPolicy,
    pub call_sites: CallSites,
}

impl Policy {
    /// What a claim's outcome weighs. A Proven one weighs nothing.
    pub(super) fn severity(&self, claim: &ClaimResult) -> Option<Severity> {
        match claim.outcome {
            Outcome::Proven => None,
            _ if !self.enforces(claim) => Some(Severity::Info),
            Outcome::Refuted => Some(Severity::Error),
            Outcome::Unknown => Some(self.severity_of_unknown()),
        }
    }

    fn enforces(&self, claim: &ClaimResult) -> bool {
        self.verify
            && (claim.kind != ClaimKind::Precondition || self.call_sites == CallSites::Enforce)
    }

    fn severity_of_unknown(&self) -> Severity {
        match self.verify_policy {
            VerifyPolicy::Advisory => Severity::Info,
            VerifyPolicy::WarnOnUnknown => Severity::Warning,
            VerifyPolicy::RequireProven => Severity::Error,
        }
    }

    /// SP0047 and SP0048, each at most once. No analyzer configuration applies to them.
    pub(super) fn diagnostics(&self, report: &Report) -> Vec<Diagnostic> {
        let open = report.claims.iter().filter(|claim| {
            // A caller need not be annotated, so its calls are quiet until proof is asked for.
            let is_quiet = claim.kind == ClaimKind::Precondition
                && self.verify_policy == VerifyPolicy::Advisory;
            claim.outcome == Outcome::Unknown && self.enforces(claim) && !is_quiet
        });
        let open = open.map(|it| (&it.callable, format!("'{}' ({:?})", it.method, it.reason)));
        let assuming = report.reliances.iter().map(|it| (&it.callable, format!("'{}'", it.method)));
        let severity_of_assumption = match self.assumption_policy {
            AssumptionPolicy::Allow => Severity::Info,
            AssumptionPolicy::Warn => Severity::Warning,
            AssumptionPolicy::Error => Severity::Error,
        };
        let all = [
            for_the_run(
                "SP0047",
                self.severity_of_unknown(),
                "Verification is incomplete for",
                open,
            ),
            for_the_run(
                "SP0048",
                severity_of_assumption,
                "Something is assumed or trusted in",
                assuming,
            ),
        ];
        all.into_iter().flatten().filter(|_| self.verify).collect()
    }

    /// Unless it verifies, a build that the compiler accepts does not fail for our trouble.
    pub(super) fn severity_of_fault(&self) -> Severity {
        if self.verify { Severity::Error } else { Severity::Warning }
    }

    /// A run that is not complete comes first, because that puts its answers in doubt.
    pub(super) fn exit(&self, status: RunStatus, failure: FailureReason, report: &Report) -> Exit {
        let unfinished = match (status, failure) {
            (RunStatus::Complete, _) => None,
            (RunStatus::Canceled, _) => Some(Exit::Canceled),
            (RunStatus::TimedOut, _) => Some(Exit::TimedOut),
            (RunStatus::Failed, FailureReason::ContainmentFailure) => Some(Exit::Uncontained),
            (RunStatus::Failed, _) => Some(Exit::Incomplete),
        };
        let refutes =
            |claim: &ClaimResult| claim.outcome == Outcome::Refuted && self.enforces(claim);
        if let Some(exit) = unfinished.filter(|_| self.verify) {
            exit
        } else if report.claims.iter().any(refutes) {
            Exit::Refuted
        } else if report.diagnostics.iter().any(|it| it.severity == Severity::Error) {
            Exit::Unmet
        } else {
            Exit::Passed
        }
    }
}

/// At the first of the callables, if there is one.
fn for_the_run<'r>(
    id: &'static str,
    severity: Severity,
    lead: &str,
    callables: impl Iterator<Item = (&'r Location, String)>,
) -> Option<Diagnostic> {
    let mut callables = Vec::from_iter(callables);
    callables.dedup_by_key(|(location, _)| *location);
    let location = callables.first()?.0.clone();
    let names = Vec::from_iter(callables.iter().take(NAMED).map(|(_, name)| name.as_str()));
    let message = match callables.len() - names.len() {
        0 => format!("{lead} {}.", names.join(", ")),
        more => format!("{lead} {} and {more} more.", names.join(", ")),
    };
    Some(Diagnostic { id, severity, location, message })
}
