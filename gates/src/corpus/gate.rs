//! One run of the gate, from the plan to the report.

use sharpgate_oracles::subject::Subject;
use sharpgate_support::interrupt;

use super::analysis::{Analysis, Answer, Replay};
use super::commands::Commands;
use super::plan::Planned;
use super::report::{Report, Summary};
use super::results::Results;
use super::rules::{Trial, stability};
use super::store::{Changes, Store};
use super::{Action, update};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::sources::LocalCopy;

pub(super) struct Gate<'a> {
    pub config: &'a Config,
    pub store: &'a Store<'a>,
    pub subject: &'a dyn Subject,
    pub action: Action<'a>,
    pub commands: &'a Commands,
    pub local_copies: &'a [LocalCopy],
}

impl Gate<'_> {
    pub(super) fn run(&self, evidence: &mut Evidence) -> Result<Report> {
        evidence.bind_subject(self.subject.identity());
        let plan = self.plan(evidence)?;
        let units = plan.iter().flat_map(|planned| &planned.suite.units);
        let analysis = Analysis::new(self.subject, units.collect());
        let answers = evidence.stage("analysis", || analysis.first_answers())?;
        let replays = evidence.stage("replays", || analysis.replays())?;

        let mut report = Report::new(self.action, self.commands);
        let mut changes = Changes::default();
        let (mut answers, mut replays) = (answers.into_iter(), replays.into_iter());
        for planned in plan {
            let count = planned.suite.units.len();
            let answers = Vec::from_iter(answers.by_ref().take(count));
            let replays = Vec::from_iter(replays.by_ref().take(count));
            self.judge(planned, &answers, &replays, &mut report, &mut changes);
        }
        report.failures.sort_by_key(|failure| failure.rule);
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        if report.failures.is_empty() {
            let written = self.store.commit(changes)?;
            report.written = written.iter().map(|path| path.display().to_string()).collect();
        }
        Ok(report)
    }

    /// `answers` and `replays` have an item for each of the suite's units.
    fn judge(
        &self,
        mut planned: Planned,
        answers: &[Answer],
        replays: &[Vec<Replay>],
        report: &mut Report,
        changes: &mut Changes,
    ) {
        let Self { store, action, commands, .. } = *self;
        let suite = &planned.suite;
        let mut results = Results::default();
        for ((unit, answer), replays) in suite.units.iter().zip(answers).zip(replays) {
            if let Ok(observation) = answer {
                results.add(unit, observation);
            }
            for replay in replays {
                report.replays.add(unit, replay.kind);
                let disagreement = stability::check_replay(suite, unit, answer, replay, commands);
                report.failures.extend(disagreement);
            }
        }
        let has_claims = self.subject.makes_claims();
        let first_labels = match action == Action::Import && has_claims {
            true => update::label_newcomers(&mut planned.stored, &results),
            false => Vec::new(),
        };
        let stored = &planned.stored;
        report.add(Summary::new(suite, &results, &stored.labels, has_claims));
        if !has_claims && answers.iter().flatten().all(|it| it.diagnostics.is_empty()) {
            let name = &suite.name;
            report.notes.push(format!("No rule fires in {name}. Add code on which yours do."));
        }
        // With cases missing, every other rule would only repeat the news.
        if let Some(crash) = stability::check_crashes(suite, answers, commands) {
            return report.failures.push(crash);
        }
        let judgement =
            Trial { suite, results: &results, stored, store, has_claims, commands }.judge();
        report.add_ratchet(stored.ratchet.clone(), judgement.ratchet.clone());
        if action == Action::Import {
            report.notes.push(update::import_note(stored, &first_labels, commands));
        }
        update::stage(action, stored, &judgement, first_labels, changes);
        let failures = judgement.failures.into_iter();
        report.failures.extend(failures.filter(|it| !update::mends(action, stored, it.rule)));
    }
}
