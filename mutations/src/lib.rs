//! The mutation runner behind `gates mutations`. It knows nothing of C#, Cargo or evidence.
//!
//! A [`Tree`] is a project's files, and its catalog names [`Mutant`]s. A [`Workspace`] holds a copy
//! of the tree with at most one of them planted, and a [`Runner`] builds and tests that copy.
#![doc(hidden)]

pub mod catalog;
mod edit;
mod outcome;
mod results;
mod runner;
mod seed;
mod settings;
mod tree;
mod workspace;

use std::fmt::Display;
use std::path::Path;

pub use catalog::Mutant;
pub use outcome::{Outcome, Verdict};
pub use runner::Runner;
pub use settings::{CommandLine, FuzzSettings, Settings};
pub use tree::Tree;
pub use workspace::Workspace;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no verdict. What goes wrong with one mutant is an [`Outcome`] instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Infrastructure(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    fn at<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self::Infrastructure(format!("{}: {cause}", path.display()))
    }
}

impl From<git2::Error> for Error {
    fn from(error: git2::Error) -> Self {
        Self::Infrastructure(format!("cannot read the git repository: {}", error.message()))
    }
}
