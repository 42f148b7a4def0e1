//! What the gate remembers of a case: an outcome, and apart from it the diagnostics.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sharpgate_oracles::subject::{self, Claim, Outcome, Severity};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[value(rename_all = "verbatim")]
pub(crate) enum Verdict {
    Proven,
    Refuted,
    Unknown,
    /// Not decided, and no diagnostic says so
    SilentUnknown,
}

impl Verdict {
    pub(super) fn is_decided(self) -> bool {
        matches!(self, Self::Proven | Self::Refuted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// `Suppressed` and `Abstained` are part of the format, although no subject gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum SemanticOutcome {
    NotApplicable,
    Proven,
    Suppressed,
    Abstained,
    Unknown,
    Refuted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub verdict: Verdict,
    pub outcome: SemanticOutcome,
    /// Sorted by their encoded text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Record {
    pub(super) fn new(claims: &[&Claim], diagnostics: &[&subject::Diagnostic]) -> Self {
        let mut diagnostics: Vec<_> = diagnostics.iter().copied().map(Diagnostic::new).collect();
        diagnostics.sort_by_cached_key(Diagnostic::encoded);
        let undecided = match diagnostics.is_empty() {
            true => Verdict::SilentUnknown,
            false => Verdict::Unknown,
        };
        let (verdict, outcome) = match claims.iter().map(|claim| claim.outcome).max() {
            Some(Outcome::Proven) => (Verdict::Proven, SemanticOutcome::Proven),
            Some(Outcome::Refuted) => (Verdict::Refuted, SemanticOutcome::Refuted),
            Some(Outcome::Unknown) => (undecided, SemanticOutcome::Unknown),
            None => (undecided, SemanticOutcome::NotApplicable),
        };
        Self { verdict, outcome, diagnostics }
    }

    /// Where the ratchet counts the case. `None` if it is decided.
    pub(super) fn bucket(&self) -> Option<String> {
        let ids: BTreeSet<&str> = self.diagnostics.iter().map(|it| it.id.as_str()).collect();
        match self.verdict {
            Verdict::Proven | Verdict::Refuted => None,
            _ if !ids.is_empty() => Some(Vec::from_iter(ids).join("+")),
            Verdict::Unknown => Some("unknown-unclassified".into()),
            Verdict::SilentUnknown => Some("silent-unclassified".into()),
        }
    }

    /// Whether the two are alike in all that a rewrite may not change. Locations and messages
    /// follow the text, so they are left out.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.outcome == other.outcome && self.kinds().eq(other.kinds())
    }

    fn kinds(&self) -> impl Iterator<Item = (&str, Severity)> {
        self.diagnostics.iter().map(|it| (it.id.as_str(), it.severity))
    }
}

/// The readable form, which diffs are made of.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "verdict {}, outcome {:?}", self.verdict, self.outcome)?;
        for Diagnostic { id, severity, location, message } in &self.diagnostics {
            write!(f, "{id} {severity:?} {location}: ")?;
            for character in message.chars() {
                match character.is_control() {
                    true => write!(f, "{}", character.escape_default())?,
                    false => f.write_char(character)?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Diagnostic {
    pub id: String,
    pub severity: Severity,
    pub location: String,
    pub message: String,
}

impl Diagnostic {
    fn new(diagnostic: &subject::Diagnostic) -> Self {
        let location = diagnostic.location.as_ref().map_or("none".into(), |location| {
            let subject::Location { file, start, end } = location;
            let name = escape(file.rsplit('/').next().unwrap_or(file));
            format!("{name}:{}:{}-{}:{}", start.line, start.column, end.line, end.column)
        });
        Self {
            id: escape(&diagnostic.id),
            severity: diagnostic.severity,
            location,
            message: diagnostic.message.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub(super) fn encoded(&self) -> String {
        let message = BASE64_STANDARD.encode(&self.message);
        format!("{}@{:?}@{}@{message}", self.id, self.severity, self.location)
    }
}

/// Percent-encodes the snapshot's separators, which a real file name may hold.
fn escape(name: &str) -> String {
    name.chars()
        .map(|it| match "%|@,".contains(it) || it.is_ascii_control() {
            true => format!("%{:02X}", it as u32),
            false => it.to_string(),
        })
        .collect()
}
