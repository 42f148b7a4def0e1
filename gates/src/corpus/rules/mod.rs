//! The rules of the gate. They read and write nothing, and each reports all that breaks it.

mod allowances;
mod floors;
mod labels;
mod ratchet;
mod records;
pub(super) mod stability;

use super::commands::Commands;
use super::failure::{Failure, Rule};
use super::results::{Case, Results};
use super::store::{Label, Ratchet, Snapshot, Store, Stored, Support};
use super::suite::Suite;

/// One suite that has been analysed.
pub(super) struct Trial<'a> {
    pub suite: &'a Suite,
    pub results: &'a Results,
    pub stored: &'a Stored,
    pub store: &'a Store<'a>,
    /// Without claims there are no labels, allowances or ratchet.
    pub has_claims: bool,
    pub commands: &'a Commands,
}

pub(super) struct Judgement {
    pub failures: Vec<Failure>,
    /// What an update would record.
    pub snapshot: Snapshot,
    /// The tightest ratchet that this run meets.
    pub ratchet: Option<Ratchet>,
}

impl Trial<'_> {
    pub(super) fn judge(&self) -> Judgement {
        let mut failures = Vec::new();
        let mut snapshot = self.results.snapshot();
        let mut ratchet = None;
        if self.has_claims {
            // From here on an excused case is taken to be what it was. Only the caps still see it.
            snapshot.extend(allowances::check(self, &mut failures));
            labels::check(self, &snapshot, &mut failures);
            ratchet = Some(ratchet::tightest(self));
        }
        records::check_variants(self, &snapshot, &mut failures);
        records::check_snapshot(self, &snapshot, &mut failures);
        // Counts mean little until every case has its label.
        if failures.iter().all(|failure| failure.rule != Rule::Unlabelled) {
            floors::check(self, &mut failures);
            if let (Some(stored), Some(tightest)) = (&self.stored.ratchet, &ratchet) {
                ratchet::check(self, stored, tightest, &mut failures);
            }
        }
        Judgement { failures, snapshot, ratchet }
    }

    fn label(&self, case: &Case) -> Option<Label> {
        self.stored.labels.get(&case.id.base).copied()
    }

    fn is_supported(&self, case: &Case) -> bool {
        self.label(case).is_some_and(|label| label.support == Support::Supported)
    }

    fn failure(&self, rule: Rule, message: String) -> Failure {
        failure(self.suite, self.commands, rule, message)
    }
}

/// Unless it is told otherwise, a failure blames the subject.
fn failure(suite: &Suite, commands: &Commands, rule: Rule, message: String) -> Failure {
    Failure {
        rule,
        suite: suite.name.clone(),
        message,
        cases: Vec::new(),
        details: String::new(),
        remedy: "Fix the subject, then run".into(),
        next: commands.check(),
    }
}

/// A line about each case.
fn explanations(cases: &[&Case]) -> String {
    cases.iter().map(|case| format!("{}: {}\n", case.id, case.explanation)).collect()
}
