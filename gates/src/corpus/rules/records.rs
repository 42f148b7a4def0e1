//! Each variant agrees with its baseline, and each case with the snapshot.

use std::collections::{BTreeMap, BTreeSet};

use super::Trial;
use crate::corpus::failure::{Failure, Rule, record_diff};
use crate::corpus::record::Record;
use crate::corpus::store::Snapshot;
use crate::corpus::suite::CaseId;
use crate::wording::count;

/// Case IDs with their diffs, by the words for how they moved.
#[derive(Default)]
struct Moves<'a>(BTreeMap<String, (Vec<&'a str>, String)>);

impl<'a> Moves<'a> {
    fn add(&mut self, id: &'a str, old: Option<&Record>, new: Option<&Record>) {
        let direction = match (old, new) {
            (Some(old), Some(new)) if old.verdict != new.verdict => {
                format!("from {} to {}", old.verdict, new.verdict)
            }
            (Some(old), Some(new)) if old.outcome != new.outcome => {
                format!("from outcome {:?} to {:?}", old.outcome, new.outcome)
            }
            (Some(_), Some(new)) => format!("still {}, with other diagnostics", new.verdict),
            (None, _) => "new".into(),
            (_, None) => "gone".into(),
        };
        let (cases, diffs) = self.0.entry(direction).or_default();
        cases.push(id);
        *diffs += &record_diff(id, old, new);
    }

    fn failures(self, trial: &Trial<'_>, rule: Rule, against: &str) -> Vec<Failure> {
        Vec::from_iter(self.0.into_iter().map(|(direction, (cases, diffs))| {
            let message = format!("{} unlike {against}: {direction}", count(cases.len(), "case"));
            trial.failure(rule, message).cases(cases).details(diffs)
        }))
    }
}

pub(super) fn check_variants(trial: &Trial<'_>, current: &Snapshot, failures: &mut Vec<Failure>) {
    let mut moves = Moves::default();
    for (id, case) in &trial.results.cases {
        let baseline = &current[&CaseId::baseline(&case.id.base).to_string()];
        if !current[id].agrees_with(baseline) {
            moves.add(id, Some(baseline), Some(&current[id]));
        }
    }
    failures.extend(moves.failures(trial, Rule::Variant, "the baseline form"));
}

pub(super) fn check_snapshot(trial: &Trial<'_>, current: &Snapshot, failures: &mut Vec<Failure>) {
    let remedy = |failure: Failure| failure.next("To record this, run", trial.commands.update());
    let Some(stored) = &trial.stored.snapshot else {
        failures.push(remedy(trial.failure(Rule::Snapshot, "there is no snapshot".into())));
        return;
    };
    let mut moves = Moves::default();
    for id in BTreeSet::from_iter(stored.keys().chain(current.keys())) {
        if stored.get(id) != current.get(id) {
            moves.add(id, stored.get(id), current.get(id));
        }
    }
    failures.extend(moves.failures(trial, Rule::Snapshot, "the snapshot").into_iter().map(remedy));
}
