//! The stages of a run: baselines, variants, sweeps, triage, and the examination of what is new.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use sharpgate_generators::rewrites::Rewrite;
use sharpgate_oracles::dotnet::{Analysis, Analyst, Changes, Focus};
use sharpgate_oracles::subject::RoslynAnalyzers;

use super::examine::{Examiner, Verdict};
use super::known::{Key, Known};
use super::matching::Direction;
use super::report::{Exempted, Finding, LeftOut, Rank, Report, RewriteFault};
use super::search::{Haul, Lead, Search, Survey};
use super::settings::Exemption;
use crate::error::Result;
use crate::inputs::{self, Case};

/// How many leads of one key are examined before it is given up.
const LEADS_TRIED: usize = 3;
/// How many files of one input get a pair for the same rule, rewrite and direction.
const PAIRS_OF_A_KIND: usize = 2;

pub(super) struct Gate<'a> {
    pub subject: &'a RoslynAnalyzers,
    pub examiner: Examiner<'a>,
    pub rewrites: &'a [&'static dyn Rewrite],
    pub budget: u32,
    pub packs: bool,
    pub shows_all: bool,
    pub judges_style: bool,
    pub exemptions: &'a [Exemption],
    pub known: &'a Known,
}

/// A compilation that compiles.
struct Input<'a> {
    case: &'a Case,
    baseline: Analysis,
}

/// Leads that differ only in their files. Each list has the likeliest first.
type Kind<'a> = Vec<(Key, Vec<&'a Lead>)>;

impl Gate<'_> {
    /// With the stored key of every difference, whether it is shown or not.
    pub(super) fn run(&self, cases: &[Case]) -> Result<(Report, BTreeSet<Key>)> {
        let mut report = Report { budget: self.budget, ..Report::default() };
        let inputs = self.baselines(cases, &mut report)?;
        let hauls = self.search(&inputs, &mut report)?;
        let mut seen = BTreeSet::new();
        let kinds = self.triage(&inputs, &hauls, &mut report, &mut seen);
        let examined = self.each("findings", &kinds, |analyst, (input, kind)| {
            self.examine(analyst, &inputs[*input], kind)
        })?;
        for part in examined {
            report.findings.extend(part.findings);
            report.rewrite_faults.extend(part.rewrite_faults);
            report.unsteady_rules.extend(part.unsteady_rules);
        }
        self.sum_up(&inputs, &hauls, &mut report);
        Ok((report, seen))
    }

    /// In order, whichever host does the work.
    fn each<T: Sync, R: Send>(
        &self,
        stage: &'static str,
        tasks: &[T],
        work: impl Fn(&mut Analyst, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
        let bar = ProgressBar::new(tasks.len() as u64).with_message(stage);
        let bar = bar.with_style(style.expect("it is valid")).with_finish(ProgressFinish::AndClear);
        let perform = |task| {
            let result = self.subject.with_analyst(|analyst| Ok(work(analyst, task)))?;
            bar.inc(1);
            result
        };
        tasks.par_iter().with_max_len(1).map(perform).collect()
    }

    fn baselines<'c>(&self, cases: &'c [Case], report: &mut Report) -> Result<Vec<Input<'c>>> {
        let analyses = self.each("inputs", cases, |analyst, case| {
            Ok(analyst.analyze(&case.unit, &Changes::new(), Focus::default())?)
        })?;
        let mut inputs = Vec::new();
        for (case, baseline) in cases.iter().zip(analyses) {
            match baseline.error(&case.unit).map(|error| error.to_string()) {
                Some(error) => {
                    report.not_compiling.push(LeftOut { file: case.name.clone(), error })
                }
                None => inputs.push(Input { case, baseline }),
            }
        }
        Ok(inputs)
    }

    /// One haul for each input.
    fn search(&self, inputs: &[Input], report: &mut Report) -> Result<Vec<Haul>> {
        let (rules, rewrites) = (self.examiner.rules, self.rewrites);
        let searches = Vec::from_iter(inputs.iter().map(|Input { case, baseline }| Search {
            case,
            baseline,
            rules,
            rewrites,
            packs: self.packs,
        }));
        let mut hauls = Vec::from_iter(searches.iter().map(Search::start));
        let mut surveys = Vec::new();
        let mut files = Vec::new();
        for (input, search) in searches.iter().enumerate() {
            surveys.push(Vec::from_iter(search.case.fixed.iter().map(|_| Survey::default())));
            let shares = search.shares(self.budget as usize).into_iter().enumerate();
            let free = shares.filter(|&(file, _)| !search.case.fixed[file]);
            files.extend(free.map(|(file, share)| (input, file, share)));
        }
        let results = self.each("files", &files, |analyst, &(input, file, share)| {
            Ok(searches[input].one_by_one(analyst, file, share)?)
        })?;
        for ((input, file, _), result) in files.into_iter().zip(results) {
            match result {
                Ok((survey, haul)) => {
                    report.sites += survey.sites.iter().map(Vec::len).sum::<usize>();
                    surveys[input][file] = survey;
                    hauls[input].add(haul);
                }
                Err(error) => report.not_parsed.push(LeftOut {
                    file: shown_name(inputs[input].case, Some(file)),
                    error: error.to_string(),
                }),
            }
        }
        let of_input = |input| (0..rewrites.len()).map(move |rewrite| (input, rewrite));
        let mut sweeps = Vec::from_iter((0..inputs.len()).flat_map(of_input));
        sweeps.retain(|&(input, rewrite)| searches[input].needs_sweep(rewrite, &surveys[input]));
        let results = self.each("sweeps", &sweeps, |analyst, &(input, rewrite)| {
            Ok(searches[input].sweep(analyst, rewrite, &surveys[input], &hauls[input].benched)?)
        })?;
        sweeps.into_iter().zip(results).for_each(|((input, _), haul)| hauls[input].add(haul));
        Ok(hauls)
    }

    /// Counts what is not to be shown, and gives the rest with its input's position.
    fn triage<'h>(
        &self,
        inputs: &[Input],
        hauls: &'h [Haul],
        report: &mut Report,
        seen: &mut BTreeSet<Key>,
    ) -> Vec<(usize, Kind<'h>)> {
        let mut by_key = BTreeMap::<(usize, Key), Vec<&Lead>>::new();
        for (input, haul) in hauls.iter().enumerate() {
            for lead in &haul.leads {
                by_key.entry((input, key_of(inputs[input].case, lead))).or_default().push(lead);
            }
        }
        let unused = |it: &Exemption| Exempted { exemption: it.clone(), differences: 0 };
        report.exemptions = self.exemptions.iter().map(unused).collect();
        let mut kinds = BTreeMap::<(usize, Key), Kind>::new();
        for ((input, key), mut leads) in by_key {
            leads.sort_by_key(|lead| (Rank::of(lead), lead.edit.sites.len()));
            let rank = Rank::of(leads[0]);
            leads.retain(|lead| Rank::of(lead) == rank);
            if let Some(it) = report.exemptions.iter_mut().find(|it| it.exemption.covers(&key)) {
                it.differences += 1;
                continue;
            }
            let stored = self.known.stored(&key);
            let is_style = self.examiner.rules.is_style(&key.rule) && !self.judges_style;
            if self.known.keys.contains(&stored) {
                report.known.push(key);
            } else if is_style && key.direction != Direction::Crash {
                report.style += 1;
            } else if rank == Rank::Limitation && !self.shows_all {
                report.folded += 1;
            } else {
                let kind = Key { file: String::new(), ..key.clone() };
                kinds.entry((input, kind)).or_default().push((key, leads));
            }
            seen.insert(stored);
        }
        kinds.into_iter().map(|((input, _), kind)| (input, kind)).collect()
    }

    /// Gives a report that has only what the examination adds.
    fn examine(&self, analyst: &mut Analyst, input: &Input, kind: &Kind) -> Result<Report> {
        let mut part = Report::default();
        for (key, leads) in kind {
            if part.findings.len() == PAIRS_OF_A_KIND {
                part.findings[0].also.push(key.file.clone());
                continue;
            }
            for lead in leads.iter().take(LEADS_TRIED) {
                match self.examiner.examine(analyst, (input.case, &input.baseline), key, lead)? {
                    Verdict::Found(finding) => {
                        part.findings.push(*finding);
                        break;
                    }
                    Verdict::Unsteady => {
                        part.unsteady_rules.push(key.rule.clone());
                        break;
                    }
                    Verdict::Differs(problem) => part.rewrite_faults.push(RewriteFault {
                        rewrite: lead.edit.key(),
                        file: key.file.clone(),
                        problem,
                    }),
                    Verdict::Unconfirmed => {}
                }
            }
        }
        Ok(part)
    }

    fn sum_up(&self, inputs: &[Input], hauls: &[Haul], report: &mut Report) {
        for (Input { case, .. }, haul) in inputs.iter().zip(hauls) {
            report.sweeps += haul.sweeps;
            report.packed += haul.packed;
            for (rewrite, count) in &haul.variants {
                *report.variants_by_rewrite.entry(rewrite).or_default() += count;
            }
            report.rewrite_faults.extend(haul.faults.iter().map(|fault| RewriteFault {
                rewrite: fault.rewrite,
                file: shown_name(case, Some(fault.file)),
                problem: fault.problem.clone(),
            }));
        }
        report.compilations = inputs.len();
        report.variants = report.variants_by_rewrite.values().sum();
        report.rules = self.subject.rules().len();
        let ids = self.subject.rules().iter().map(|rule| rule.id.clone());
        report.rules_never_fired =
            ids.filter(|id| !hauls.iter().any(|haul| haul.fired.contains(id))).collect();
        let keys = self.rewrites.iter().map(|rewrite| rewrite.key());
        report.rewrites_never_applied =
            keys.filter(|key| !report.variants_by_rewrite.contains_key(key)).collect();
        report.rewrite_faults.sort();
        report.rewrite_faults.dedup_by(|a, b| (a.rewrite, &a.file) == (b.rewrite, &b.file));
        report.unsteady_rules.sort();
        report.unsteady_rules.dedup();
        report
            .findings
            .retain(|it| !report.unsteady_rules.contains(&it.key.rule) || it.rank == Rank::Crash);
        report.findings.sort_by_cached_key(|Finding { rank, key, lines, .. }| {
            (*rank, key.rule.clone(), key.rewrite.clone(), key.direction, *lines, key.file.clone())
        });
    }
}

fn key_of(case: &Case, lead: &Lead) -> Key {
    Key {
        file: shown_name(case, lead.file),
        rule: lead.difference.symptom.rule.clone(),
        rewrite: lead.edit.key().to_owned(),
        direction: lead.difference.symptom.direction,
    }
}

/// A file of an input as the user would name it, or else the input.
pub(super) fn shown_name(case: &Case, file: Option<usize>) -> String {
    let (input, Some(file)) = (Path::new(&case.name), file) else { return case.name.clone() };
    let path = &case.unit.files[file].path;
    if input.is_dir() {
        input.join(path).display().to_string()
    } else if inputs::is_project(input) {
        input.with_file_name(path).display().to_string()
    } else if case.unit.files.len() == 1 {
        case.name.clone()
    } else {
        format!("{}/{path}", case.name)
    }
}
