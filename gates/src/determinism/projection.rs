//! An observation as text, whole or in the part that a shuffle must leave alone.

use serde::Deserialize;
use sharpgate_oracles::subject::{Claim, Diagnostic, Location, Observation};

/// Each holds all that the one before does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scope {
    /// Each claim's place, kind and outcome, and each diagnostic's place, ID and severity
    Verdicts,
    /// Also why a claim is Unknown
    Reasons,
    /// Also messages, counterexamples and the number of solver queries
    #[default]
    Result,
}

/// A sorted line for each claim and diagnostic, since a subject may report in any order.
pub(super) fn text(observation: &Observation, scope: Scope) -> String {
    let claims = observation.claims.iter().map(|it| claim(it, scope));
    let diagnostics = observation.diagnostics.iter().map(|it| diagnostic(it, scope));
    let mut lines = Vec::from_iter(claims.chain(diagnostics).map(|line| line + "\n"));
    lines.sort();
    lines.concat()
}

fn claim(claim: &Claim, scope: Scope) -> String {
    let Claim { callable, site, kind, method, outcome, reason, model, detail, solver_queries } =
        claim;
    let (site, callable) = (place(site), place(callable));
    let mut line = format!("{site} {} of {method} at {callable}: {outcome:?}", kind.name());
    if let Some(reason) = reason.as_ref().filter(|_| scope >= Scope::Reasons) {
        line += &format!(" {reason:?}");
    }
    if scope >= Scope::Result {
        line += &format!(" {detail:?} {model:?} after {solver_queries} queries");
    }
    line
}

fn diagnostic(Diagnostic { location, id, severity, message }: &Diagnostic, scope: Scope) -> String {
    let line = format!("{} {id} {severity:?}", location.as_ref().map_or("-".into(), place));
    if scope >= Scope::Result { format!("{line}: {message:?}") } else { line }
}

fn place(Location { file, start, end }: &Location) -> String {
    format!("{file}({},{},{},{})", start.line, start.column, end.line, end.column)
}

/// Lets `change` move each location.
pub(super) fn relocate(observation: &mut Observation, change: impl Fn(&mut Location)) {
    let claims = observation.claims.iter_mut().flat_map(|it| [&mut it.callable, &mut it.site]);
    let diagnostics = observation.diagnostics.iter_mut().filter_map(|it| it.location.as_mut());
    claims.chain(diagnostics).for_each(change);
}
