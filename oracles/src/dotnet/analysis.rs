//! What one run of analyzers gave.

use serde::Deserialize;
use sharpgate_csharp::syntax::{Position, Span, SyntaxError};

use super::{Cause, Unit};
use crate::subject::{Diagnostic, Location, Severity};

/// Each list is sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Analysis {
    /// The compiler's. If there is one, the rest means little.
    pub errors: Vec<Reported>,
    pub diagnostics: Vec<Reported>,
    pub crashes: Vec<Crash>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Reported {
    /// `None` outside the unit's sources.
    #[serde(default)]
    pub place: Option<Place>,
    pub id: String,
    pub message: String,
    /// By a pragma, an attribute or a suppressor.
    pub suppressed: bool,
    /// Roslyn's `DiagnosticSeverity`.
    level: u8,
}

/// It is deaf to `#line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "[u32; 7]")]
pub struct Place {
    /// A position in [`Unit::files`].
    pub file: usize,
    pub span: Span,
    pub start: Position,
    pub end: Position,
}

/// An analyzer threw, hung or took its process down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Crash {
    /// Its class.
    pub analyzer: String,
    /// The exception's type, or else how the process was lost.
    pub cause: String,
    /// The message and the stack trace, where there are any.
    pub detail: String,
    /// Whether the host was lost with it, which makes each repeat slow.
    #[serde(default)]
    pub fatal: bool,
}

impl Crash {
    pub(super) fn fatal(analyzer: &str, cause: &Cause) -> Self {
        let word = match cause {
            Cause::Hang => "hang",
            Cause::StackOverflow => "stack overflow",
            Cause::Memory => "out of memory",
            Cause::Exit(_) | Cause::Crash { .. } => "exit",
            Cause::ResultsTooLarge => "too many diagnostics",
        };
        let detail = format!("it {cause}");
        Self { analyzer: analyzer.to_owned(), cause: word.to_owned(), detail, fatal: true }
    }
}

impl Analysis {
    pub(super) fn sorted(mut self) -> Self {
        self.errors.sort();
        self.diagnostics.sort();
        self.crashes.sort();
        self
    }

    /// The first of the compiler's errors.
    pub fn error(&self, unit: &Unit) -> Option<SyntaxError> {
        let placed = self.errors.iter().find(|error| error.place.is_some());
        let Reported { place, id, message, .. } = placed.or(self.errors.first())?;
        let file = unit.files.get(place.map_or(0, |place| place.file));
        Some(SyntaxError {
            path: file.map(|file| file.path.clone()).unwrap_or_default(),
            position: place.map_or(Position { line: 1, column: 1 }, |place| place.start),
            message: format!("{id}: {message}"),
        })
    }
}

impl Reported {
    pub fn to_diagnostic(&self, unit: &Unit) -> Diagnostic {
        let location = |Place { file, start, end, .. }| Location {
            file: unit.files[file].path.clone(),
            start,
            end,
        };
        Diagnostic {
            location: self.place.map(location),
            id: self.id.clone(),
            severity: match self.level {
                3 => Severity::Error,
                2 => Severity::Warning,
                _ => Severity::Info,
            },
            message: self.message.clone(),
        }
    }
}

impl From<[u32; 7]> for Place {
    fn from([file, start, end, line, column, end_line, end_column]: [u32; 7]) -> Self {
        Self {
            file: file as usize,
            span: Span { start, end },
            start: Position { line, column },
            end: Position { line: end_line, column: end_column },
        }
    }
}
