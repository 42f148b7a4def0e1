//! The JSON of `gates check`. It is a promise to scripts, so it has types of its own.

use serde::{Serialize, Serializer};
use sharpgate_oracles::confirm::Confirmation;
use sharpgate_verifier::{
    AssumptionKind, ClaimKind, ClaimResult, Location, Outcome, Reason, Severity, Vacuity,
};
use sharpgate_worker::{CacheUse, CoverageReason, FailureReason, RunStatus};

use super::Checked;
use super::policy::Policy;

#[derive(Serialize)]
pub(super) struct Document<'r> {
    z3: &'static str,
    files: usize,
    policy: &'r Policy,
    run: Run,
    callables: Vec<Callable<'r>>,
    claims: Vec<Claim<'r>>,
    assumptions: Vec<Assumption<'r>>,
    diagnostics: Vec<Diagnostic<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct Assumption<'r> {
    kind: AssumptionKind,
    method: &'r str,
    #[serde(flatten)]
    place: Place<'r>,
}

#[derive(Serialize)]
struct Run {
    status: RunStatus,
    failure: FailureReason,
    fault: Option<String>,
    cache: CacheUse,
}

#[derive(Serialize)]
struct Callable<'r> {
    id: &'r str,
    method: &'r str,
    #[serde(flatten)]
    place: Place<'r>,
    complete: bool,
    reason: CoverageReason,
}

#[derive(Serialize)]
struct Premise<'r> {
    kind: AssumptionKind,
    what: &'r str,
    #[serde(flatten)]
    place: Place<'r>,
}

#[derive(Serialize)]
struct Claim<'r> {
    id: &'r str,
    file: &'r str,
    line: u32,
    method: &'r str,
    kind: ClaimKind,
    outcome: Outcome,
    reason: Reason,
    vacuity: Vacuity,
    model: Option<Model<'r>>,
    detail: &'r str,
    site: Place<'r>,
    cause: Option<Place<'r>>,
    stable_id: &'r str,
    core: Option<Vec<Premise<'r>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confirmation: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confirmation_reason: Option<&'r str>,
}

#[derive(Serialize)]
struct Diagnostic<'r> {
    id: &'r str,
    severity: Severity,
    #[serde(flatten)]
    place: Place<'r>,
    message: &'r str,
}

#[derive(Serialize)]
struct Place<'r> {
    file: &'r str,
    line: u32,
    column: u32,
}

/// An object that keeps the inputs in their order.
struct Model<'r>(&'r [(String, String)]);

impl Serialize for Model<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'r> Document<'r> {
    pub(super) fn new(checked: &'r Checked) -> Self {
        let Checked { policy, compilation, run, .. } = checked;
        let report = &run.report;
        let callables = run.coverage.iter().map(|coverage| Callable {
            id: &coverage.id,
            method: &coverage.method,
            place: place(&coverage.location),
            complete: coverage.is_complete(),
            reason: coverage.reason,
        });
        let assumptions = report.reliances.iter().map(|reliance| Assumption {
            kind: reliance.kind,
            method: &reliance.method,
            place: place(&reliance.site),
        });
        let fault = run.fault.as_ref().map(ToString::to_string);
        let diagnostics = report.diagnostics.iter().map(|diagnostic| Diagnostic {
            id: diagnostic.id,
            severity: diagnostic.severity,
            place: place(&diagnostic.location),
            message: &diagnostic.message,
        });
        Self {
            z3: sharpgate_z3::loaded_version(),
            files: compilation.trees().len(),
            policy,
            run: Run { status: run.status, failure: run.failure, fault, cache: run.cache },
            callables: callables.collect(),
            claims: report.claims.iter().map(|it| claim(it, checked.confirmation(it))).collect(),
            assumptions: assumptions.collect(),
            diagnostics: diagnostics.collect(),
            stats: checked.statistics.as_ref().map(super::statistics::json),
        }
    }
}

fn claim<'r>(result: &'r ClaimResult, confirmation: Option<&'r Confirmation>) -> Claim<'r> {
    Claim {
        id: &result.id,
        file: &result.callable.file,
        line: result.callable.start.line,
        method: &result.method,
        kind: result.kind,
        outcome: result.outcome,
        reason: result.reason,
        vacuity: result.vacuity,
        model: (result.outcome == Outcome::Refuted).then_some(Model(&result.model)),
        detail: &result.detail,
        site: place(&result.site),
        cause: result.cause.as_ref().map(place),
        stable_id: &result.stable_id,
        core: result.core.as_ref().map(|core| core.iter().map(premise).collect()),
        confirmation: confirmation.map(|it| it.verdict.name()),
        confirmation_reason: confirmation.map(|it| it.reason.as_str()),
    }
}

fn premise(premise: &sharpgate_verifier::Premise) -> Premise<'_> {
    Premise { kind: premise.kind, what: &premise.what, place: place(&premise.location) }
}

fn place(location: &Location) -> Place<'_> {
    Place { file: &location.file, line: location.start.line, column: location.start.column }
}
