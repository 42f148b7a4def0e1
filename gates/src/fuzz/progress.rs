//! How a campaign went, by the number of the case. Unlike the clock, that is the same for any
//! workers and shards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sharpgate_oracles::fuzz::{Judgement, Trial, Verdict};

use super::tally::add_up;

/// Cases are counted in stretches, two for each doubling, and each goes by its first case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    cases: BTreeMap<u64, u64>,
    constructs: FirstSeen,
    results: FirstSeen,
    findings: FirstSeen,
}

/// The earliest stretch of each name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FirstSeen(BTreeMap<String, u64>);

/// How many different things the first `cases` cases have shown.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub cases: u64,
    pub constructs: usize,
    /// Counters above zero, such as that of one outcome for one kind of claim.
    pub results: usize,
    pub findings: usize,
}

impl Progress {
    pub(super) fn add(&mut self, trial: &Trial, judgement: &Judgement) {
        let stretch = stretch_of(trial.origin.case);
        add_up(&mut self.cases, [(stretch, 1)]);
        if !matches!(judgement.verdict, Verdict::Discarded(_)) {
            trial.case.evaluated.iter().for_each(|it| self.constructs.see(it.name(), stretch));
        }
        let counted = judgement.counters.iter().filter(|(_, count)| **count > 0);
        counted.for_each(|(name, _)| self.results.see(name, stretch));
        judgement.findings().iter().for_each(|it| self.findings.see(&it.signature, stretch));
    }

    pub(super) fn merge(&mut self, other: Self) {
        add_up(&mut self.cases, other.cases);
        self.constructs.merge(&other.constructs);
        self.results.merge(&other.results);
        self.findings.merge(&other.findings);
    }

    /// One for the end of each stretch.
    pub(super) fn points(&self) -> Vec<Point> {
        let mut cases = 0;
        Vec::from_iter(self.cases.iter().map(|(&stretch, count)| {
            cases += count;
            let [constructs, results, findings] = [&self.constructs, &self.results, &self.findings]
                .map(|seen| seen.0.values().filter(|first| **first <= stretch).count());
            Point { cases, constructs, results, findings }
        }))
    }
}

impl FirstSeen {
    fn see(&mut self, name: &str, stretch: u64) {
        if self.0.get(name).is_none_or(|first| stretch < *first) {
            self.0.insert(name.to_owned(), stretch);
        }
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, stretch)| self.see(name, *stretch));
    }
}

/// The case's number with only its two highest bits kept.
fn stretch_of(case: u64) -> u64 {
    let dropped = (u64::BITS - case.leading_zeros()).saturating_sub(2);
    case >> dropped << dropped
}
