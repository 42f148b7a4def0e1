//! Shows every compilation to the subject, and then some of them again, to see whether it keeps
//! to its answers.

use std::collections::BTreeSet;
use std::sync::Barrier;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use sharpgate_oracles::subject::{Failure, Observation, Subject};
use sharpgate_support::{interrupt, with_workers};

use super::suite::{Cases, Unit};
use crate::error::{Error, Result};

/// The threads of the concurrent replay. Not taken from `--jobs`, which may be one.
const LANES: usize = 2;

/// What the subject said, or how it crashed.
pub(super) type Answer = Result<Observation, String>;

#[derive(Clone, Copy)]
pub(super) enum ReplayKind {
    /// On one thread, with nothing else running.
    Repeated,
    /// On several threads that start together.
    Concurrent,
}

pub(super) struct Replay {
    pub kind: ReplayKind,
    pub answers: Vec<Answer>,
}

pub(super) struct Analysis<'a> {
    subject: &'a dyn Subject,
    units: Vec<&'a Unit>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(subject: &'a dyn Subject, units: Vec<&'a Unit>) -> Self {
        Self { subject, units }
    }

    /// One answer for each unit, in order.
    pub(super) fn first_answers(&self) -> Result<Vec<Answer>> {
        let bar = self.progress("Analysing", 0..self.units.len());
        // Collected whole, so that the error reported does not depend on which thread won.
        let answers: Vec<_> =
            (0..self.units.len()).into_par_iter().map(|unit| self.observe(unit, &bar)).collect();
        answers.into_iter().collect()
    }

    /// Repeats every baseline, and runs the first case of each form concurrently. Real code takes
    /// part in both. The result has a list for each unit.
    pub(super) fn replays(&self) -> Result<Vec<Vec<Replay>>> {
        let mut forms = BTreeSet::new();
        let (mut repeated, mut concurrent) = (Vec::new(), Vec::new());
        for (index, unit) in self.units.iter().enumerate() {
            let (is_baseline, is_first_of_form) = match &unit.cases {
                Cases::Variant(id) => (id.is_baseline(), forms.insert(id.form)),
                Cases::Methods(_) => (true, true),
            };
            repeated.extend(is_baseline.then_some(index));
            concurrent.extend(is_first_of_form.then_some(index));
        }
        let mut replays = Vec::from_iter(self.units.iter().map(|_| Vec::new()));
        for (kind, units, lanes) in
            [(ReplayKind::Repeated, repeated, 1), (ReplayKind::Concurrent, concurrent, LANES)]
        {
            for (&unit, answers) in units.iter().zip(self.replay(&units, lanes)?) {
                replays[unit].push(Replay { kind, answers });
            }
        }
        Ok(replays)
    }

    /// Each lane analyses every unit, and all lanes begin each unit at the same moment.
    fn replay(&self, units: &[usize], lanes: usize) -> Result<Vec<Vec<Answer>>> {
        let bar = self.progress("Replaying", units.repeat(lanes));
        let start = Barrier::new(lanes);
        let one = |&unit: &usize| {
            let answers = rayon::broadcast(|_| {
                start.wait();
                self.observe(unit, &bar)
            });
            answers.into_iter().collect::<Result<_>>()
        };
        with_workers(lanes, || units.iter().map(one).collect()).map_err(Error::infrastructure)?
    }

    fn observe(&self, index: usize, bar: &ProgressBar) -> Result<Answer> {
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        let unit = self.units[index];
        let answer = self.subject.observe(&unit.input);
        bar.inc(unit.case_ids().len() as u64);
        let origin = &unit.origin;
        match (answer, &unit.cases) {
            (Ok(observation), _) => Ok(Ok(observation.sorted())),
            (Err(Failure::Crashed(how)), _) => Ok(Err(how)),
            (Err(Failure::InvalidSource(error)), Cases::Variant(id)) if !id.is_baseline() => {
                Err(Error::infrastructure(format!(
                    "the `{}` form of {origin} is not valid C#, which is a fault in Sharpgate and \
                     not in the subject: {error}",
                    id.form
                )))
            }
            (Err(Failure::InvalidSource(error)), _) => {
                Err(Error::input(format!("{origin}: {error}")))
            }
            (Err(failure), _) => Err(Error::infrastructure(format!("{origin}: {failure}"))),
        }
    }

    /// Draws only on a terminal, and clears itself when dropped.
    fn progress(&self, verb: &'static str, units: impl IntoIterator<Item = usize>) -> ProgressBar {
        let cases: usize = units.into_iter().map(|unit| self.units[unit].case_ids().len()).sum();
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} cases");
        let style = style.expect("the template is valid");
        ProgressBar::new(cases as u64).with_style(style).with_prefix(verb)
    }
}
