//! What a run found, and the verdict that follows from it.

use std::collections::BTreeMap;

use serde::Serialize;
use sharpgate_oracles::dotnet::Equivalence;

use super::known::Key;
use super::matching::Direction;
use super::search::Lead;
use super::settings::Exemption;
use crate::exit::Exit;

/// From the likeliest to be a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Rank {
    Crash,
    Appeared,
    /// Lost under a pure respelling.
    Lost,
    /// Lost behind a temporary, a cast or a wrapper, or true of what the rewrite added or moved.
    Limitation,
}

#[derive(Serialize)]
pub(super) struct Finding {
    #[serde(flatten)]
    pub key: Key,
    pub rank: Rank,
    /// The compilation that the file belongs to.
    pub input: String,
    pub line: Option<usize>,
    pub message: String,
    pub equivalence: Equivalence,
    pub diff: String,
    /// Of the reduced baseline.
    pub lines: usize,
    pub path: String,
    pub markdown: String,
    pub csc: Csc,
    pub repro: String,
    /// Whether it also shows from its folder, where the files have other paths.
    pub stands_alone: bool,
    /// Further files of the same input that have the like, and got no pair of their own.
    pub also: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Csc {
    pub baseline: String,
    pub variant: String,
}

/// An input, or a file of one, that was left out.
#[derive(Serialize)]
pub(super) struct LeftOut {
    pub file: String,
    pub error: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct RewriteFault {
    pub rewrite: &'static str,
    pub file: String,
    pub problem: String,
}

#[derive(Serialize)]
pub(super) struct Exempted {
    #[serde(flatten)]
    pub exemption: Exemption,
    pub differences: usize,
}

#[derive(Default, Serialize)]
pub(super) struct Report {
    /// The options that narrowed the run, or that let it change the baseline.
    pub selection: Vec<&'static str>,
    pub budget: u32,
    /// Those that compile.
    pub compilations: usize,
    /// Those that compile, sweeps included.
    pub variants: u64,
    pub sweeps: u64,
    pub packed: u64,
    pub sites: usize,
    pub rules: usize,
    /// Those that the baseline does not have, by rank.
    pub findings: Vec<Finding>,
    pub known: Vec<Key>,
    pub stale: Vec<Key>,
    pub baseline: Option<String>,
    pub baseline_updated: bool,
    /// How many findings only `--all` would show.
    pub folded: usize,
    /// How many differences were those of style rules.
    pub style: usize,
    pub exemptions: Vec<Exempted>,
    /// Rules that answered differently about the same code.
    pub unsteady_rules: Vec<String>,
    pub not_compiling: Vec<LeftOut>,
    pub not_parsed: Vec<LeftOut>,
    pub rewrite_faults: Vec<RewriteFault>,
    pub variants_by_rewrite: BTreeMap<&'static str, u64>,
    pub rules_never_fired: Vec<String>,
    pub rewrites_never_applied: Vec<&'static str>,
}

impl Rank {
    pub(super) fn of(lead: &Lead) -> Self {
        let symptom = &lead.difference.symptom;
        let is_respelling = lead.edit.rewrite.is_some_and(|it| it.is_respelling());
        // A method that no longer reads a field really can be made static, for example.
        let moves_state = matches!(lead.edit.key(), "field-to-local" | "local-to-field");
        match symptom.direction {
            Direction::Crash => Self::Crash,
            Direction::Appeared if !symptom.on_new_code && !moves_state => Self::Appeared,
            Direction::Vanished if is_respelling => Self::Lost,
            _ => Self::Limitation,
        }
    }
}

impl Report {
    pub(super) fn exit(&self) -> Exit {
        let is_as_known = self.findings.is_empty() && self.stale.is_empty();
        if self.compilations == 0 {
            Exit::BadInput
        } else if !self.unsteady_rules.is_empty() || !(is_as_known || self.baseline_updated) {
            Exit::Failed
        } else if self.variants == 0 {
            Exit::Incomplete
        } else {
            Exit::Passed
        }
    }
}
