//! Why a command has no verdict. A failed gate is a verdict, and so is not an error.

use std::fmt::Display;

use crate::exit::Exit;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    /// The message starts with the file and line, where there is one.
    #[error("{0}")]
    Input(String),
    /// The message says how to supply what is missing.
    #[error("{0}")]
    Infrastructure(String),
    #[error("interrupted")]
    Interrupted,
}

/// What is wrong with a text, before it is known whose file that is.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Damage {
    pub line: usize,
    pub message: String,
}

impl Error {
    /// The user's command line or file is at fault.
    pub(crate) fn input(message: impl Display) -> Self {
        Self::Input(format!("{message:#}"))
    }

    /// The machine, a tool or Sharpgate itself is at fault.
    pub(crate) fn infrastructure(message: impl Display) -> Self {
        Self::Infrastructure(format!("{message:#}"))
    }

    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self::Input(_) => Exit::BadInput,
            Self::Infrastructure(_) => Exit::Incomplete,
            Self::Interrupted => Exit::Interrupted,
        }
    }

    /// Its class, as JSON names it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Input(_) => "input",
            Self::Infrastructure(_) => "infrastructure",
            Self::Interrupted => "interrupted",
        }
    }
}
