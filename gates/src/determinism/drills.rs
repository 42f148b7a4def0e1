//! Takes a baseline of every case, and holds other runs against it.

use rayon::prelude::*;
use sharpgate_csharp::syntax::SyntaxError;
use sharpgate_oracles::subject::{Input, Subject};
use sharpgate_support::with_workers;

use super::bundle::Bundle;
use super::cases::{self, Case, Selection, scenario_of, source_stage};
use super::condition::{self, Condition};
use super::divergence::Divergence;
use super::golden::{self, Golden};
use super::manifest::Manifest;
use super::projection::Scope;
use super::report::{Drill, Report};
use super::sample::{Sample, hashes};
use super::shuffle::{self, Shuffled};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::evidence::Evidence;

pub(super) struct Drills<'a> {
    config: &'a Config,
    selection: &'a Selection,
    subject: Box<dyn Subject>,
    cases: Vec<Case>,
    /// One for each case.
    baseline: Vec<Sample>,
    evidence: Option<&'a mut Evidence>,
    bundle: Bundle,
    stops_early: bool,
    pub report: Report,
}

/// A case as it was analysed again. The input is there if it was not the case's own.
type Rerun = Option<(Sample, Option<Input>)>;

#[derive(Clone, Copy)]
enum Order {
    Cases,
    Files,
    Members,
}

const ORDERS: [(Order, &str); 3] =
    [(Order::Cases, "cases"), (Order::Files, "files"), (Order::Members, "members")];

impl<'a> Drills<'a> {
    pub(super) fn prepare(
        config: &'a Config,
        selection: &'a Selection,
        bundle: Bundle,
        report: Report,
        mut evidence: Option<&'a mut Evidence>,
    ) -> Result<Self> {
        let (manifest, subject) = (Manifest::load(config)?, config.subject()?);
        let cases = cases::load(config, &manifest, selection)?;
        if let Some(evidence) = &mut evidence {
            evidence.bind_subject(subject.identity());
            evidence.bind_file(&config.path, &config.text);
            evidence.bind_file(&manifest.path, &manifest.text);
            cases.iter().for_each(|case| case.bind(evidence));
        }
        let baseline = Sample::of_all(&*subject, &cases, "")?;
        let stops_early = false;
        let mut drills = Self {
            config,
            selection,
            subject,
            cases,
            baseline,
            evidence,
            bundle,
            stops_early,
            report,
        };
        drills.check_baseline()?;
        Ok(drills)
    }

    /// Crashes that agree, and silences that agree, show nothing.
    fn check_baseline(&mut self) -> Result<()> {
        self.report.cases = self.cases.len();
        let stages = self.baseline.iter().map(|it| &it.stages[..]);
        self.report.drills.push(Drill::new("baseline", self.cases.len(), stages));
        let pairs = Vec::from_iter(self.cases.iter().zip(&self.baseline));
        for (case, sample) in pairs.iter().filter(|it| it.1.observation.is_none()) {
            let divergence = Divergence::new("baseline", &case.id, None, &sample.stages[1]);
            self.bundle.add(&mut self.report, divergence, (case, sample), None)?;
        }
        let is_silent = |it: &(_, &Sample)| it.1.observation == Some(Default::default());
        let mut scenarios = pairs.chunk_by(|a, b| scenario_of(&a.0.id) == scenario_of(&b.0.id));
        match scenarios.find(|it| self.selection.case.is_none() && it.iter().all(is_silent)) {
            Some(silent) => Err(Error::input(format!(
                "the subject has no claim or diagnostic for any case of the scenario `{}`, so \
                 there is nothing to compare\nGive it code that the subject has something to say about.",
                scenario_of(&silent[0].0.id)
            ))),
            None => Ok(()),
        }
    }

    fn baseline_hashes(&self) -> Golden {
        let pairs = self.cases.iter().zip(&self.baseline);
        pairs.map(|(case, sample)| (case.id.clone(), hashes(&sample.stages))).collect()
    }

    fn is_over(&self) -> bool {
        self.stops_early && !self.report.divergences.is_empty()
    }

    pub(super) fn compare_with_golden(&mut self) -> Result<()> {
        let path = golden::path(self.config);
        let (mut golden, text) = golden::read(&path)?;
        self.evidence.iter_mut().for_each(|evidence| evidence.bind_file(&path, &text));
        for (case, sample) in self.cases.iter().zip(&self.baseline) {
            let expected = golden.remove(&case.id).unwrap_or_default();
            let found = Divergence::from_golden(&case.id, &expected, &sample.stages);
            if let Some(divergence) = found.filter(|_| sample.observation.is_some()) {
                self.bundle.add(&mut self.report, divergence, (case, sample), None)?;
            }
        }
        let unused = golden.into_keys().filter(|id| self.selection.has(id));
        self.report.unused.extend(unused);
        Ok(())
    }

    /// The second run has a process of its own and another number of workers.
    pub(super) fn record(&mut self) -> Result<()> {
        self.repeat_under(Condition::Workers(if rayon::current_num_threads() == 4 {
            2
        } else {
            4
        }))?;
        if !self.report.divergences.is_empty() {
            return Ok(());
        }
        let path = golden::path(self.config);
        // A whole recording needs nothing from the old file, which a merge may have left broken.
        let keeps_others = !self.selection.scenarios.is_empty() && path.exists();
        let mut golden = if keeps_others { golden::read(&path)?.0 } else { Golden::new() };
        golden.retain(|id, _| !self.selection.has(id));
        golden.extend(self.baseline_hashes());
        golden::write(&path, &golden)?;
        self.report.written = Some(path.display().to_string());
        Ok(())
    }

    pub(super) fn torture(&mut self, rounds: u16) -> Result<()> {
        for condition in (0..rounds).flat_map(|_| condition::ALL) {
            if !self.is_over() {
                self.repeat_under(condition)?;
            }
        }
        Ok(())
    }

    fn repeat_under(&mut self, condition: Condition) -> Result<()> {
        let name = condition.to_string();
        let found = condition.probe(self.config, self.selection, self.baseline_hashes())?;
        if found.len() != self.cases.len()
            || self.cases.iter().any(|it| !found.contains_key(&it.id))
        {
            return Err(Error::infrastructure("the scenarios changed while they were being run"));
        }
        let stages = self.cases.iter().map(|case| &found[&case.id][..]);
        self.report.drills.push(Drill::new(&name, found.len(), stages));
        for (case, sample) in self.cases.iter().zip(&self.baseline) {
            let stages = &found[&case.id];
            if let Some(divergence) = Divergence::between(&name, &case.id, &sample.stages, stages) {
                self.bundle.add(&mut self.report, divergence, (case, sample), None)?;
            }
        }
        Ok(())
    }

    /// `scope` overrides that of every scenario.
    pub(super) fn converge(&mut self, rounds: u16, scope: Option<Scope>) -> Result<()> {
        self.report.drills[0].project(self.cases.iter().zip(&self.baseline), scope);
        for (round, (order, what)) in (1..=rounds).flat_map(|it| ORDERS.map(|what| (it, what))) {
            if self.is_over() {
                break;
            }
            let name = format!("{what} shuffled, round {round}");
            let reruns = match order {
                Order::Cases => self.in_shuffled_order(&name)?,
                Order::Files => self.rearranged(|input| Ok(shuffle::files(input, &name)))?,
                Order::Members => self.rearranged(|input| shuffle::members(input, &name))?,
            };
            self.compare_projections(&name, &reruns, scope)?;
        }
        if !self.stops_early && self.report.drills[1..].iter().all(|drill| drill.cases == 0) {
            return Err(Error::input(
                "there is nothing to shuffle\nIt takes two cases, two files or two methods.",
            ));
        }
        Ok(())
    }

    /// On one worker, so that the order is really this one.
    fn in_shuffled_order(&self, seed: &str) -> Result<Vec<Rerun>> {
        let (subject, cases) = (&*self.subject, &self.cases);
        let mut reruns = Vec::from_iter(cases.iter().map(|_| None));
        let order = shuffle::permutation(cases.len(), seed);
        let work = || -> Result<()> {
            order.into_iter().filter(|_| cases.len() > 1).try_for_each(|index| {
                reruns[index] = Some((Sample::of(subject, &cases[index], "")?, None));
                Ok(())
            })
        };
        with_workers(1, work).map_err(Error::infrastructure)??;
        Ok(reruns)
    }

    fn rearranged(
        &self,
        shuffle: impl Fn(&Input) -> Result<Option<Shuffled>, SyntaxError> + Sync,
    ) -> Result<Vec<Rerun>> {
        let subject = &*self.subject;
        let rerun = |Case { id, input, .. }: &Case| {
            let shuffled =
                shuffle(input).map_err(|error| Error::input(format!("{id}: {error}")))?;
            let Some(shuffled) = shuffled else { return Ok(None) };
            let given = (&source_stage(&shuffled.input), &shuffled.input);
            let sample = Sample::take(subject, id, given, |it| shuffled.restore(it))?;
            Ok(Some((sample, Some(shuffled.input))))
        };
        let reruns: Vec<_> = self.cases.par_iter().map(rerun).collect();
        reruns.into_iter().collect()
    }

    fn compare_projections(
        &mut self,
        name: &str,
        reruns: &[Rerun],
        scope: Option<Scope>,
    ) -> Result<()> {
        let all = || self.cases.iter().zip(&self.baseline).zip(reruns);
        let latest =
            || all().map(|((case, old), new)| (case, new.as_ref().map_or(old, |it| &it.0)));
        let count = reruns.iter().flatten().count();
        let mut drill = Drill::new(name, count, latest().map(|it| &it.1.stages[..]));
        drill.project(latest(), scope);
        self.report.drills.push(drill);
        for ((case, sample), rerun) in all() {
            let Some((other, input)) = rerun else { continue };
            let scope = scope.unwrap_or(case.scope);
            let (expected, actual) = ([sample.projection(scope)], [other.projection(scope)]);
            if let Some(divergence) = Divergence::between(name, &case.id, &expected, &actual) {
                self.bundle.add(&mut self.report, divergence, (case, sample), input.as_ref())?;
            }
        }
        Ok(())
    }

    /// Runs that disagree with each other come before the golden hashes, as they yield a diff.
    pub(super) fn reproduce(&mut self, shuffles: u16) -> Result<()> {
        self.stops_early = true;
        self.torture(1)?;
        self.converge(shuffles, None)?;
        if !self.is_over() && golden::path(self.config).exists() {
            self.compare_with_golden()?;
        }
        if !self.is_over() && self.selection.case.is_some() {
            self.bundle.write_case(&mut self.report, &self.cases[0], &self.baseline[0])?;
        }
        Ok(())
    }
}
