//! Adds up judgements. The order makes no difference, so neither do workers and shards.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sharpgate_oracles::fuzz::{Counters, Finding, Judgement, Trial, Verdict};

use super::progress::Progress;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// How many cases there were of each length in bytes.
    pub sizes: BTreeMap<u64, u64>,
    /// The start of each program's hash. Nothing else grows with the number of cases.
    pub programs: BTreeSet<u64>,
    pub discards: Counters,
    /// In how many useful cases each construct was evaluated.
    pub constructs: Counters,
    pub counters: Counters,
    /// By signature.
    pub groups: BTreeMap<String, Group>,
    /// How many pinned findings were replayed.
    pub regressions: u64,
    /// The findings in pinned findings and in plain files, which are neither grouped nor reduced.
    pub standing: Vec<Listed>,
    pub progress: Progress,
}

/// The cases with one signature, and the smallest of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Group {
    pub count: u64,
    pub bytes: usize,
    pub case: u64,
    pub finding: Finding,
}

/// A finding as a report lists it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub signature: String,
    pub expected: String,
    pub observed: String,
    pub confirmed_on_dotnet: bool,
    /// The finding's folder, or the plain file that it is in.
    pub path: Option<String>,
    pub line: Option<usize>,
    pub case: Option<u64>,
    /// How many cases have this signature.
    pub count: u64,
    /// The size of the program in the folder.
    pub lines: Option<usize>,
    pub bytes: Option<usize>,
    pub reduced: bool,
    pub pinned: bool,
    /// It did not show when its case was judged again.
    pub unstable: bool,
    pub repro: Option<String>,
    /// The text of the program in the folder, and of its rewritten form.
    pub program: Option<String>,
    pub variant: Option<String>,
}

impl From<&Finding> for Listed {
    fn from(finding: &Finding) -> Self {
        let Finding { signature, expected, observed, line, confirmed_on_dotnet, .. } =
            finding.clone();
        let rest = Self::default();
        Self { signature, expected, observed, line, confirmed_on_dotnet, count: 1, ..rest }
    }
}

impl Tally {
    /// Gives the findings of which this case is the smallest example so far.
    pub(super) fn add<'j>(&mut self, trial: &Trial, judgement: &'j Judgement) -> Vec<&'j Finding> {
        let source = &trial.case.source;
        *self.sizes.entry(source.len() as u64).or_default() += 1;
        // 48 bits, which every reader of JSON keeps exactly.
        let hash = Sha256::digest(source);
        self.programs.insert(hash[..6].iter().fold(0, |all, &byte| all << 8 | u64::from(byte)));
        self.progress.add(trial, judgement);
        add_up(&mut self.counters, judgement.counters.clone());
        match &judgement.verdict {
            Verdict::Discarded(cause) => add_up(&mut self.discards, [(cause.clone(), 1)]),
            _ => {
                let evaluated = trial.case.evaluated.iter();
                add_up(&mut self.constructs, evaluated.map(|it| (it.name().to_owned(), 1)));
            }
        }
        let mut signatures = BTreeSet::new();
        let kinds = judgement.findings().iter().filter(|it| signatures.insert(&it.signature));
        let (bytes, case) = (source.len(), trial.origin.case);
        kinds
            .filter(|&it| self.join(Group { count: 1, bytes, case, finding: it.clone() }))
            .collect()
    }

    pub(super) fn merge(&mut self, other: Self) {
        add_up(&mut self.sizes, other.sizes);
        self.programs.extend(other.programs);
        add_up(&mut self.discards, other.discards);
        add_up(&mut self.constructs, other.constructs);
        add_up(&mut self.counters, other.counters);
        for group in other.groups.into_values() {
            self.join(group);
        }
        self.regressions += other.regressions;
        self.standing.extend(other.standing);
        self.progress.merge(other.progress);
    }

    /// Whether the newcomer's example is the one that is kept.
    fn join(&mut self, mut new: Group) -> bool {
        if let Some(old) = self.groups.get_mut(&new.finding.signature) {
            old.count += new.count;
            if (old.bytes, old.case) <= (new.bytes, new.case) {
                return false;
            }
            new.count = old.count;
        }
        self.groups.insert(new.finding.signature.clone(), new);
        true
    }

    pub(super) fn cases(&self) -> u64 {
        self.sizes.values().sum()
    }

    pub(super) fn median_bytes(&self) -> u64 {
        let (cases, mut below) = (self.cases(), 0);
        let middle = self.sizes.iter().find(|&(_, count)| {
            below += count;
            2 * below >= cases
        });
        middle.map_or(0, |(&bytes, _)| bytes)
    }
}

pub(super) fn add_up<Key: Ord>(
    totals: &mut BTreeMap<Key, u64>,
    amounts: impl IntoIterator<Item = (Key, u64)>,
) {
    for (key, amount) in amounts {
        *totals.entry(key).or_default() += amount;
    }
}
