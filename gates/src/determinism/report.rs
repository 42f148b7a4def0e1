//! What the drills found, as JSON and as text.

use std::path::Path;

use serde::Serialize;

use super::cases::{Case, Selection};
use super::divergence::Divergence;
use super::projection::Scope;
use super::sample::{Digest, Sample, short_hash};
use crate::exit::Exit;
use crate::output::{Answer, quote};

/// How many divergences the text lists. JSON has them all.
const LISTED: usize = 10;

#[derive(Serialize)]
pub(super) struct Report {
    action: &'static str,
    /// The scenarios that were named. Empty for all.
    selection: Vec<String>,
    pub cases: usize,
    /// The baseline first.
    pub drills: Vec<Drill>,
    pub divergences: Vec<Divergence>,
    /// Golden hashes of cases that no longer exist.
    pub unused: Vec<String>,
    pub bundle: Option<String>,
    pub written: Option<String>,
    #[serde(skip)]
    config: Option<String>,
}

/// One pass over the cases.
#[derive(Serialize)]
pub(super) struct Drill {
    name: String,
    /// How many it analysed. A shuffle leaves out those that it cannot change.
    pub cases: usize,
    /// Of every stage of every case.
    full: String,
    projection: Option<String>,
}

impl Drill {
    pub(super) fn new<'s>(
        name: &str,
        cases: usize,
        all: impl Iterator<Item = &'s [Digest]>,
    ) -> Self {
        let full = short_hash(&String::from_iter(all.flatten().map(|it| it.hash.as_str())));
        Self { name: name.to_owned(), cases, full, projection: None }
    }

    pub(super) fn project<'s>(
        &mut self,
        all: impl Iterator<Item = (&'s Case, &'s Sample)>,
        scope: Option<Scope>,
    ) {
        let hashes = all.map(|(case, sample)| sample.projection(scope.unwrap_or(case.scope)).hash);
        self.projection = Some(short_hash(&String::from_iter(hashes)));
    }

    fn line(&self) -> String {
        let Self { name, cases, full, projection } = self;
        let projection = projection.as_ref().map(|hash| format!("  projection {hash}"));
        match cases {
            0 => format!("{name:<30} nothing to shuffle"),
            _ => {
                format!("{name:<30} cases {cases:<5} full {full}{}", projection.unwrap_or_default())
            }
        }
    }
}

impl Report {
    pub(super) fn new(action: &'static str, selection: &Selection, config: Option<&Path>) -> Self {
        Self {
            action,
            selection: selection.scenarios.clone(),
            cases: 0,
            drills: Vec::new(),
            divergences: Vec::new(),
            unused: Vec::new(),
            bundle: None,
            written: None,
            config: config.map(|path| path.display().to_string()),
        }
    }

    /// A subcommand as the user may paste it.
    pub(super) fn command(&self, words: &[&str]) -> String {
        let config = self.config.iter().flat_map(|path| ["--config", path]);
        let words = words.iter().copied().chain(config).map(quote);
        format!("gates determinism {}", Vec::from_iter(words).join(" "))
    }

    pub(super) fn exit(&self) -> Exit {
        if self.divergences.is_empty() && self.unused.is_empty() {
            Exit::Passed
        } else {
            Exit::Failed
        }
    }

    pub(super) fn answer(&self, evidence: Option<&Path>) -> Answer {
        let mut lines = Vec::from_iter(self.drills.iter().map(Drill::line));
        let unused = self.unused.iter().map(|id| format!("{id} has golden hashes, and is no case"));
        let problems =
            Vec::from_iter(self.divergences.iter().map(ToString::to_string).chain(unused));
        lines.extend(problems.iter().take(LISTED).cloned());
        if problems.len() > LISTED {
            lines.push(format!("... and {} more", problems.len() - LISTED));
        }
        lines.extend(self.bundle.iter().map(|path| format!("Bundle: {path}")));
        lines.extend(evidence.map(|path| format!("Evidence: {}", path.display())));
        lines.extend(self.written.iter().map(|path| format!("Wrote {path}")));
        lines.push(match self.divergences.iter().find(|it| !it.is_from_golden()) {
            _ if problems.is_empty() => "Passed: no stage diverged.".to_owned(),
            Some(first) => format!(
                "Failed. To try the first case again by itself:\n  {}",
                self.command(&["repro", "--case", &first.case])
            ),
            None => format!(
                "Failed. If the subject or the scenarios have changed on purpose:\n  {}",
                self.command(&["record"])
            ),
        });
        Answer::new(self.exit(), self, lines.join("\n"))
    }
}
