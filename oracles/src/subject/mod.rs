//! The system under test, as every gate sees it: sources in, and an observation or a typed
//! failure out. A gate never knows which subject it has.

mod built_in;
mod command;
mod observation;
mod outcomes;
mod roslyn;
mod sarif;

use std::collections::BTreeMap;

use serde::Serialize;
use sharpgate_csharp::syntax::{Span, SyntaxError};

pub use built_in::BuiltIn;
pub use command::SarifCommand;
pub use observation::{Claim, Diagnostic, Location, Observation, Stage};
pub use outcomes::{Meaning, Outcomes};
pub use roslyn::RoslynAnalyzers;
pub use sharpgate_verifier::{ClaimKind, Outcome, Severity};

/// Gates call [`Subject::observe`] from several threads at once, on threads with big stacks.
pub trait Subject: Sync {
    fn identity(&self) -> Identity;

    /// False for a subject that only reports diagnostics. Its cases need no labels.
    fn makes_claims(&self) -> bool;

    /// Whether it is held to what the built-in verifier promises: to decide the documented subset,
    /// and to give a counterexample with each Refuted claim.
    fn makes_promises(&self) -> bool {
        true
    }

    /// Analyses the input as one compilation.
    fn observe(&self, input: &Input) -> Result<Observation, Failure>;

    /// The same analysis, with the stages that led to it in their order, if the subject shows any.
    fn trace(&self, input: &Input) -> Result<(Observation, Vec<Stage>), Failure> {
        Ok((self.observe(input)?, Vec::new()))
    }
}

/// What evidence says about the subject that it judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub name: String,
    /// The version or hash of each part that can change an answer.
    pub versions: BTreeMap<String, String>,
}

/// One compilation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub files: Vec<SourceFile>,
    /// Preprocessor symbols.
    pub defines: Vec<String>,
    /// Claims to judge as if their attributes were in the source. A subject without claims
    /// ignores them.
    pub implied: Vec<ImpliedClaim>,
}

impl Input {
    /// A file that is compiled alone.
    pub fn single(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { files: vec![SourceFile { path: path.into(), text: text.into() }], ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// A relative path with `/`, unique in the input. Locations name the file by it.
    pub path: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImpliedClaim {
    pub kind: ClaimKind,
    /// An index into [`Input::files`].
    pub file: usize,
    /// The method's name token.
    pub name: Span,
}

/// Why there is no observation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is at fault.
    #[error(transparent)]
    InvalidSource(#[from] SyntaxError),
    /// The subject is at fault: it threw, died, or contradicted itself.
    #[error("the subject crashed: {0}")]
    Crashed(String),
    /// The machine is at fault: the subject could not be started or reached.
    #[error("the subject is unavailable: {0}")]
    Unavailable(String),
}
