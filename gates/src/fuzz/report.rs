//! What a campaign did, and the verdict that follows from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sharpgate_generators::program::Construct;
use sharpgate_oracles::fuzz::Counters;
use sharpgate_support::sha256_hex;

use super::plan::{Plan, Shard};
use super::progress::Point;
use super::tally::{Listed, Tally};
use super::{files, text};
use crate::cli::Globals;
use crate::config;
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::exit::Exit;
use crate::output::Answer;

/// A campaign fails if fewer of its cases are useful, in percent.
const USEFUL_FLOOR: u64 = 50;
/// In a campaign shorter than this, chance could take the share below the floor. One useful case
/// is still needed.
const FLOOR_FROM: u64 = 50;
/// It warns if fewer of its programs are distinct, in percent.
const DISTINCT_FLOOR: u64 = 95;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Report {
    pub plan: Plan,
    pub versions: BTreeMap<String, String>,
    /// Whether .NET took part.
    pub dotnet: bool,
    pub cases: u64,
    pub distinct: u64,
    pub discarded: u64,
    pub source_bytes: u64,
    pub median_bytes: u64,
    pub regressions: u64,
    pub discards: Counters,
    pub counters: Counters,
    /// Has every construct, so that those never evaluated show.
    pub constructs: Counters,
    pub progress: Vec<Point>,
    pub findings: Vec<Listed>,
    /// Why it fails, findings apart.
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    /// Why it did not run to its end.
    pub stopped: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Part>,
}

/// What `gates merge` needs of a shard.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Part {
    pub part: Shard,
    pub tally: Tally,
    /// Of the whole report, with this field empty.
    pub sha256: String,
}

impl Report {
    pub(super) fn new(
        plan: &Plan,
        shard: Option<Shard>,
        versions: BTreeMap<String, String>,
        tally: Tally,
        findings: Vec<Listed>,
        stop: Option<Error>,
    ) -> Self {
        let never = Construct::ALL.iter().map(|construct| (construct.name().to_owned(), 0));
        let mut report = Self {
            plan: plan.clone(),
            dotnet: versions.contains_key("dotnet"),
            versions,
            cases: tally.cases(),
            distinct: tally.programs.len() as u64,
            discarded: tally.discards.values().sum(),
            source_bytes: tally.sizes.iter().map(|(bytes, count)| bytes * count).sum(),
            median_bytes: tally.median_bytes(),
            regressions: tally.regressions,
            discards: tally.discards.clone(),
            counters: tally.counters.clone(),
            constructs: never.chain(tally.constructs.clone()).collect(),
            progress: tally.progress.points(),
            findings,
            failures: Vec::new(),
            warnings: Vec::new(),
            stopped: stop.map(|error| error.to_string()),
            shard: shard.map(|part| Part { part, tally, sha256: String::new() }),
        };
        report.assess();
        report.seal();
        report
    }

    fn assess(&mut self) {
        let (cases, useful) = (self.cases, self.cases - self.discarded);
        if useful == 0 {
            self.failures.push("no case was useful".to_owned());
        } else if cases >= FLOOR_FROM && 100 * useful < USEFUL_FLOOR * cases {
            self.failures.push(format!(
                "only {useful} of {cases} cases were useful, and the floor is {USEFUL_FLOOR}%"
            ));
        }
        if self.counters.contains_key(files::GIVEN) && !self.counters.contains_key(files::JUDGED) {
            self.failures.push("none of the plain files could be judged".to_owned());
        }
        if 100 * self.distinct < DISTINCT_FLOOR * cases {
            let repeats = cases - self.distinct;
            self.warnings.push(format!(
                "new programs are running out: {repeats} of {cases} were repeats; raise --size"
            ));
        }
    }

    /// Sets a shard's checksum, and says whether it was right already.
    pub(super) fn seal(&mut self) -> bool {
        let old = self.shard.as_mut().map(|shard| std::mem::take(&mut shard.sha256));
        let new = sha256_hex(serde_json::to_vec(self).expect("every key is a string or a number"));
        self.shard.iter_mut().for_each(|shard| shard.sha256.clone_from(&new));
        old == Some(new)
    }

    pub(super) fn exit(&self) -> Exit {
        match &self.stopped {
            Some(why) if *why == Error::Interrupted.to_string() => Exit::Interrupted,
            Some(_) => Exit::Incomplete,
            None if self.findings.is_empty() && self.failures.is_empty() => Exit::Passed,
            None => Exit::Failed,
        }
    }
}

/// Withdraws the campaign's earlier evidence, does the work, and records how that ended.
pub(super) fn with_evidence(
    plan: &Plan,
    shard: Option<Shard>,
    globals: &Globals,
    work: impl FnOnce(&mut Evidence) -> Result<Report>,
) -> Result<Answer> {
    let gate = format!("fuzz-{}{}", plan.generation.mode, Shard::suffix(shard));
    let root = config::project_root(globals.config.as_deref());
    Evidence::begin(&gate, globals.out.as_deref(), &root)?.record(|evidence| {
        let report = work(evidence)?;
        Ok((Answer::new(report.exit(), &report, text::report(&report, evidence.path())), report))
    })
}
