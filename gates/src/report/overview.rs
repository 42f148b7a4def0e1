//! All that a report says: whether the commit may ship, why not, and what each gate has shown.

use serde::Serialize;

use super::content::Content;
use crate::config::FILE_NAME;
use crate::error::Error;
use crate::exit::Exit;
use crate::qualify::{Finding, Standing, Survey};
use crate::wording::count;

#[derive(Serialize)]
pub(super) struct Overview {
    pub may_ship: bool,
    pub headline: &'static str,
    pub commit: Option<String>,
    /// Why it may not. A line for each.
    pub reasons: Vec<String>,
    /// Whether every required gate has given a verdict on this commit.
    pub is_conclusive: bool,
    /// The required ones first.
    pub gates: Vec<Gate>,
}

#[derive(Serialize)]
pub(super) struct Gate {
    pub name: String,
    pub is_required: bool,
    pub standing: Standing,
    pub why: Option<String>,
    /// Whether the evidence is a whole run on this commit. If not, nothing in it counts as a pass.
    pub is_current: bool,
    #[serde(flatten)]
    pub content: Content,
}

impl Overview {
    /// `error` is why the configuration could not be used.
    pub(super) fn new(survey: Survey, error: Option<&Error>, failed_steps: &[String]) -> Self {
        let Survey { commit, report, others } = survey;
        let may_ship = report.exit() == Exit::Passed && failed_steps.is_empty();
        let mut reasons = Vec::new();
        let is_configured = !report.gates.is_empty();
        if !is_configured {
            reasons.push(match error {
                Some(error) => format!("the configuration cannot be used: {error}"),
                None => format!("there is no {FILE_NAME} to say which gates are required"),
            });
        }
        reasons.extend(report.tree);
        let required = Vec::from_iter(report.gates.into_iter().map(|it| Gate::new(it, true)));
        let is_conclusive = reasons.is_empty() && required.iter().all(|it| it.is_current);
        reasons.extend(objections(&required));
        if !failed_steps.is_empty() {
            reasons.push(format!("failed in the workflow: {}", failed_steps.join(", ")));
        }
        let mut gates = required;
        gates.extend(others.into_iter().map(|it| Gate::new(it, false)));
        let headline = if may_ship { "This commit may ship" } else { "This commit may not ship" };
        Self { may_ship, headline, commit, reasons, is_conclusive, gates }
    }

    pub(super) fn exit(&self) -> Exit {
        if self.may_ship { Exit::Passed } else { Exit::Failed }
    }
}

/// Gates with the same trouble share a line, so that a failure is not lost among a dozen others.
fn objections(required: &[Gate]) -> Vec<String> {
    use Standing::*;
    let mut groups = Vec::<(String, Vec<&str>)>::new();
    for standing in [Failed, Altered, Partial, Stale, Missing] {
        for gate in required.iter().filter(|it| it.standing == standing) {
            let trouble = match (standing, &gate.why) {
                (Failed, _) => {
                    format!("failed, with {}", count(gate.content.findings.len(), "finding"))
                }
                (Missing, _) | (_, None) => "no evidence".to_owned(),
                (_, Some(why)) => format!("{standing} evidence: {why}"),
            };
            match groups.iter_mut().find(|it| it.0 == trouble && standing != Failed) {
                Some((_, names)) => names.push(&gate.name),
                None => groups.push((trouble, vec![&gate.name])),
            }
        }
    }
    groups.iter().map(|(trouble, names)| format!("{}: {trouble}", names.join(", "))).collect()
}

impl Gate {
    fn new(Finding { gate, standing, why, stored, .. }: Finding, is_required: bool) -> Self {
        Self {
            name: gate,
            is_required,
            standing,
            why,
            is_current: matches!(standing, Standing::Passed | Standing::Failed),
            content: stored.as_ref().map(Content::of).unwrap_or_default(),
        }
    }

    /// What a reader of one finding must know of the evidence that it comes from.
    pub(super) fn caveat(&self) -> Option<String> {
        let why = self.why.as_ref().filter(|_| !self.is_current)?;
        Some(format!("The evidence is {}: {why}.", self.standing))
    }
}
