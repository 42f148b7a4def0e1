//! The JSON of `gates check`. It is a promise to scripts, so it has types of its own.

use serde::{Serialize, Serializer};
use sharpgate_verifier::{
    ClaimKind, ClaimResult, Location, Outcome, Reason, Report, Severity, Vacuity,
};

use super::policy::Policy;

#[derive(Serialize)]
pub(super) struct Document<'r> {
    z3: &'static str,
    files: usize,
    policy: &'r Policy,
    claims: Vec<Claim<'r>>,
    diagnostics: Vec<Diagnostic<'r>>,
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
    pub(super) fn new(report: &'r Report, policy: &'r Policy, files: usize) -> Self {
        let diagnostics = report.diagnostics.iter().map(|diagnostic| Diagnostic {
            id: diagnostic.id,
            severity: diagnostic.severity,
            place: place(&diagnostic.location),
            message: &diagnostic.message,
        });
        Self {
            z3: sharpgate_z3::loaded_version(),
            files,
            policy,
            claims: report.claims.iter().map(claim).collect(),
            diagnostics: diagnostics.collect(),
        }
    }
}

fn claim(result: &ClaimResult) -> Claim<'_> {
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
    }
}

fn place(location: &Location) -> Place<'_> {
    Place { file: &location.file, line: location.start.line, column: location.start.column }
}
