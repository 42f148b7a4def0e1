//! A broken rule, and what to do about it.

use std::fmt;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::record::Record;
use crate::wording::count;

/// Lines of detail that a terminal gets for one failure. The evidence has them all.
const DETAIL_LINES: usize = 40;

/// In the order in which they are best dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Rule {
    Crash,
    Replay,
    Variant,
    Unlabelled,
    SupportedUnknown,
    ExpectedVerdict,
    Allowance,
    Floor,
    /// Only `loosen` mends it.
    Ratchet,
    /// `--update` mends this rule and the ones below.
    SlackRatchet,
    UnusedLabel,
    Snapshot,
}

#[derive(Debug, Serialize)]
pub(super) struct Failure {
    pub rule: Rule,
    pub suite: String,
    pub message: String,
    pub cases: Vec<String>,
    /// A diff, or a line about each case.
    pub details: String,
    /// A sentence that leads up to `next`.
    pub remedy: String,
    /// A shell command.
    pub next: String,
}

impl Failure {
    pub(super) fn cases(self, cases: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { cases: cases.into_iter().map(|it| it.to_string()).collect(), ..self }
    }

    pub(super) fn details(self, details: String) -> Self {
        Self { details, ..self }
    }

    pub(super) fn next(self, remedy: impl Into<String>, next: String) -> Self {
        Self { remedy: remedy.into(), next, ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "FAILED {}: {}", self.suite, self.message)?;
        for row in self.cases.chunks(5) {
            writeln!(f, "  {}", row.join(" "))?;
        }
        for line in self.details.lines().take(DETAIL_LINES) {
            writeln!(f, "    {line}")?;
        }
        if let hidden @ 1.. = self.details.lines().count().saturating_sub(DETAIL_LINES) {
            writeln!(f, "    ... and {} in the evidence", count(hidden, "more line"))?;
        }
        writeln!(f, "  {}:\n    {}", self.remedy, self.next)
    }
}

/// A unified diff of what is recorded for a case, with messages decoded.
pub(super) fn record_diff(title: &str, old: Option<&Record>, new: Option<&Record>) -> String {
    let text = |record: Option<&Record>| record.map(Record::to_string).unwrap_or_default();
    diff(title, &text(old), &text(new))
}

pub(super) fn diff(title: &str, old: &str, new: &str) -> String {
    let mut text = format!("@@ {title}\n");
    let diff = TextDiff::from_lines(old, new);
    for operation in diff.grouped_ops(2).iter().flatten() {
        for change in diff.iter_changes(operation) {
            let sign = match change.tag() {
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
                ChangeTag::Equal => ' ',
            };
            text += &format!("{sign} {}", change.value());
        }
    }
    text
}
