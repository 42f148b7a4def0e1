//! What a run tells its user, as JSON and as text.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::Action;
use super::analysis::ReplayKind;
use super::commands::Commands;
use super::failure::Failure;
use super::record::Verdict;
use super::results::Results;
use super::store::{Labels, Ratchet, Support};
use super::suite::{Inapplicable, Suite, Unit};
use crate::exit::Exit;
use crate::wording::count;

#[derive(Serialize)]
pub(super) struct Report {
    action: &'static str,
    /// The value of `--suite`.
    selection: Option<String>,
    cases: Counts,
    pub replays: Replays,
    pub failures: Vec<Failure>,
    suites: Vec<Summary>,
    pub written: Vec<String>,
    /// Said only if the run passes.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Default, Serialize)]
struct Counts {
    synthetic: usize,
    real: usize,
}

impl Counts {
    fn add(&mut self, is_real: bool, cases: usize) {
        *if is_real { &mut self.real } else { &mut self.synthetic } += cases;
    }
}

#[derive(Default, Serialize)]
pub(super) struct Replays {
    repeated: Counts,
    concurrent: Counts,
}

impl Replays {
    pub(super) fn add(&mut self, unit: &Unit, kind: ReplayKind) {
        let counts = match kind {
            ReplayKind::Repeated => &mut self.repeated,
            ReplayKind::Concurrent => &mut self.concurrent,
        };
        counts.add(unit.is_real(), unit.case_ids().len());
    }
}

#[derive(Serialize)]
pub(super) struct Summary {
    name: String,
    cases: usize,
    supported: usize,
    verdicts: BTreeMap<Verdict, usize>,
    #[serde(flatten)]
    makeup: Makeup,
    ratchet: Option<RatchetUse>,
}

#[derive(Serialize)]
struct RatchetUse {
    stored: Ratchet,
    /// The tightest that this run meets.
    reached: Ratchet,
}

/// By seed and form. `None` where the subject crashed.
type Grid = BTreeMap<String, BTreeMap<&'static str, Option<Cell>>>;

#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Verdict(Verdict),
    /// How many, from a subject that makes no claims.
    Diagnostics(usize),
}

fn grid(suite: &Suite, results: &Results, has_claims: bool) -> Grid {
    let mut grid = Grid::new();
    for id in suite.units.iter().flat_map(Unit::case_ids) {
        let cell = results.cases.get(&id.to_string()).map(|case| match has_claims {
            true => Cell::Verdict(case.record.verdict),
            false => Cell::Diagnostics(case.record.diagnostics.len()),
        });
        grid.entry(id.base.clone()).or_default().insert(id.form, cell);
    }
    grid
}

#[derive(Serialize)]
#[serde(untagged)]
enum Makeup {
    Seeds { seeds: usize, distinct_variants: usize, inapplicable: Vec<Inapplicable>, grid: Grid },
    Real { files: usize },
}

impl Summary {
    pub(super) fn new(suite: &Suite, results: &Results, labels: &Labels, has_claims: bool) -> Self {
        let (mut verdicts, mut supported, mut seeds) = (BTreeMap::new(), 0, 0);
        for case in results.cases.values() {
            *verdicts.entry(case.record.verdict).or_default() += 1;
            let support = labels.get(&case.id.base).map(|label| label.support);
            supported += usize::from(support == Some(Support::Supported));
            seeds += usize::from(case.id.is_baseline());
        }
        let makeup = match suite.is_real() {
            true => Makeup::Real { files: suite.files_with_methods() },
            false => Makeup::Seeds {
                seeds,
                distinct_variants: suite.distinct_variants(|_| true),
                inapplicable: suite.inapplicable.clone(),
                grid: grid(suite, results, has_claims),
            },
        };
        Self {
            name: suite.name.clone(),
            cases: results.cases.len(),
            supported,
            verdicts,
            makeup,
            ratchet: None,
        }
    }

    fn line(&self) -> String {
        let cases = count(self.cases, "case");
        let makeup = match &self.makeup {
            Makeup::Real { files } => format!("{cases} from {}", count(*files, "file")),
            Makeup::Seeds { seeds, inapplicable, .. } => format!(
                "{cases} from {} ({} did not apply)",
                count(*seeds, "seed"),
                count(inapplicable.len(), "form")
            ),
        };
        let verdicts = self.verdicts.iter().map(|(verdict, number)| format!("{number} {verdict}"));
        format!("{}: {makeup}: {}", self.name, Vec::from_iter(verdicts).join(", "))
    }
}

impl Report {
    pub(super) fn new(action: Action<'_>, commands: &Commands) -> Self {
        let action = match action {
            Action::Check => "check",
            Action::Update => "update",
            Action::Loosen { .. } => "loosen",
            Action::Import => "import",
        };
        Self {
            action,
            selection: commands.suite.clone(),
            cases: Counts::default(),
            replays: Replays::default(),
            failures: Vec::new(),
            suites: Vec::new(),
            written: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, summary: Summary) {
        self.cases.add(matches!(summary.makeup, Makeup::Real { .. }), summary.cases);
        self.suites.push(summary);
    }

    /// To the suite that was added last.
    pub(super) fn add_ratchet(&mut self, stored: Option<Ratchet>, reached: Option<Ratchet>) {
        if let (Some(suite), Some(stored), Some(reached)) =
            (self.suites.last_mut(), stored, reached)
        {
            suite.ratchet = Some(RatchetUse { stored, reached });
        }
    }

    pub(super) fn exit(&self) -> Exit {
        if self.failures.is_empty() { Exit::Passed } else { Exit::Failed }
    }

    /// What matters most comes last, where a terminal leaves the reader.
    pub(super) fn text(&self, evidence: &Path) -> String {
        let mut lines = Vec::from_iter(self.failures.iter().map(Failure::to_string));
        lines.extend(self.suites.iter().map(Summary::line));
        let Replays { repeated, concurrent } = &self.replays;
        lines.push(format!(
            "Replayed alone: {} synthetic, {} real. Concurrently: {} synthetic, {} real.",
            repeated.synthetic, repeated.real, concurrent.synthetic, concurrent.real
        ));
        lines.push(format!("Evidence: {}", evidence.display()));
        lines.extend(self.written.iter().map(|path| format!("Wrote {path}")));
        if self.action != "check" && self.written.is_empty() {
            lines.push("Nothing was written.".into());
        }
        match self.failures.first() {
            None => {
                lines.extend(self.notes.clone());
                let cases = self.cases.synthetic + self.cases.real;
                lines.push(format!("Passed: {}.", count(cases, "case")));
            }
            Some(Failure { remedy, next, .. }) => {
                let failures = count(self.failures.len(), "failure");
                lines
                    .push(format!("Failed: {failures}. Begin with the first. {remedy}:\n  {next}"));
            }
        }
        lines.join("\n")
    }
}
