//! The subject answers, and gives the same answer when asked again.

use std::collections::BTreeSet;

use sharpgate_oracles::subject::{Claim, Diagnostic, Location};

use super::failure;
use crate::corpus::analysis::{Answer, Replay, ReplayKind};
use crate::corpus::commands::Commands;
use crate::corpus::failure::{Failure, Rule, diff};
use crate::corpus::results::Results;
use crate::corpus::suite::{Suite, Unit};
use crate::wording::count;

/// `answers` are those of the suite's units.
pub(in crate::corpus) fn check_crashes(
    suite: &Suite,
    answers: &[Answer],
    commands: &Commands,
) -> Option<Failure> {
    let (mut cases, mut details) = (Vec::new(), String::new());
    for (unit, answer) in suite.units.iter().zip(answers) {
        if let Err(how) = answer {
            cases.extend(unit.case_ids());
            details += &format!("{}: {how}\n", title(unit));
        }
    }
    let message = format!("the subject crashed on {}", count(cases.len(), "case"));
    let crash = failure(suite, commands, Rule::Crash, message);
    (!cases.is_empty()).then(|| crash.cases(cases).details(details))
}

/// Compares whole observations, counterexamples included, and not only what a snapshot keeps.
pub(in crate::corpus) fn check_replay(
    suite: &Suite,
    unit: &Unit,
    first: &Answer,
    replay: &Replay,
    commands: &Commands,
) -> Option<Failure> {
    let other = replay.answers.iter().find(|answer| *answer != first)?;
    let how = match replay.kind {
        ReplayKind::Repeated => "repeated",
        ReplayKind::Concurrent => "concurrent",
    };
    let message = format!("{how} analysis of {} disagrees with the first", title(unit));
    let details = diff(&title(unit), &readable(first), &readable(other));
    let disagreement = failure(suite, commands, Rule::Replay, message);
    Some(disagreement.cases(moved(unit, first, other)).details(details))
}

/// The cases whose records differ, or all of the unit's if the records cannot tell.
fn moved(unit: &Unit, first: &Answer, other: &Answer) -> Vec<String> {
    let records = |answer: &Answer| {
        answer.as_ref().map(|it| Results::of(unit, it).snapshot()).unwrap_or_default()
    };
    let (first, other) = (records(first), records(other));
    let ids = BTreeSet::from_iter(first.keys().chain(other.keys()));
    match Vec::from_iter(ids.into_iter().filter(|id| first.get(*id) != other.get(*id)).cloned()) {
        moved if moved.is_empty() => unit.case_ids().iter().map(|id| id.to_string()).collect(),
        moved => moved,
    }
}

fn title(unit: &Unit) -> String {
    match unit.is_real() {
        true => unit.origin.clone(),
        false => unit.case_ids()[0].to_string(),
    }
}

fn readable(answer: &Answer) -> String {
    let observation = match answer {
        Ok(observation) => observation,
        Err(how) => return format!("crashed: {how}\n"),
    };
    let place = |Location { file, start, end }: &Location| {
        format!("{file}:{}:{}-{}:{}", start.line, start.column, end.line, end.column)
    };
    let claims = observation.claims.iter().map(|claim| {
        let Claim { site, kind, method, outcome, reason, model, detail, .. } = claim;
        let (kind, reason) = (kind.name(), reason.as_deref().unwrap_or_default());
        format!("{} {kind} of {method}: {outcome:?} {reason} {model:?} {detail}\n", place(site))
    });
    let diagnostics = observation.diagnostics.iter().map(|diagnostic| {
        let Diagnostic { location, id, severity, message } = diagnostic;
        format!("{} {id} {severity:?}: {message}\n", location.as_ref().map_or("none".into(), place))
    });
    claims.chain(diagnostics).collect()
}
