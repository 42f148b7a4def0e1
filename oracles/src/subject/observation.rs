//! What a subject says about one input. It holds nothing that only one kind of subject can give.

use sharpgate_csharp::syntax::Position;
use sharpgate_verifier::{ClaimKind, Outcome, Severity};

/// Outcomes are kept apart from diagnostics, so that silence is never read as proof.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observation {
    pub claims: Vec<Claim>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Observation {
    /// The same observation in a canonical order. Subjects may report in any order.
    pub fn sorted(mut self) -> Self {
        self.claims.sort();
        self.diagnostics.sort();
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The path that the input gave the file.
    pub file: String,
    pub start: Position,
    /// Exclusive.
    pub end: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    /// The name of the callable that makes the claim. For a precondition, the caller's.
    pub callable: Location,
    /// The clause, attribute or call that makes the claim.
    pub site: Location,
    pub kind: ClaimKind,
    /// The callable's simple name.
    pub method: String,
    pub outcome: Outcome,
    /// The subject's own word for why the claim is Unknown, such as `ResourceLimit`.
    pub reason: Option<String>,
    /// The counterexample, if the subject gives one: each input with its value as C# spells it.
    pub model: Vec<(String, String)>,
    /// What went wrong or what was not modelled, in a sentence. May be empty.
    pub detail: String,
    /// How many queries reached a solver. Zero if the subject does not say.
    pub solver_queries: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// `None` for a diagnostic about the whole compilation.
    pub location: Option<Location>,
    pub id: String,
    /// After any configured override.
    pub severity: Severity,
    pub message: String,
}

/// A step on the way to an observation, such as a syntax tree. Its text names no path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// Lowercase letters, and unique in one analysis.
    pub name: &'static str,
    pub text: String,
}
