//! How a run is made. The defaults are SharpProof's, but for the time limit of a callable.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Effort;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The program that starts the worker, and its first arguments.
    pub worker: (PathBuf, Vec<OsString>),
    pub effort: Effort,
    pub limits: Limits,
    /// How many callables are judged at once. Zero means one for each core.
    pub jobs: usize,
    /// The folder that keeps counterexamples between runs.
    pub cache: Option<PathBuf>,
    pub cache_bytes: u64,
}

impl Settings {
    /// `gates` is the path of that binary.
    pub fn new(gates: impl Into<PathBuf>) -> Self {
        Self {
            worker: (gates.into(), vec!["worker".into()]),
            effort: Effort::default(),
            limits: Limits::default(),
            jobs: 0,
            cache: None,
            cache_bytes: 512 << 20,
        }
    }
}

/// What the machine may spend. A run that passes one of these is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Limits {
    /// None by default: work budgets bound each callable, and do so alike under any load.
    pub method_milliseconds: Option<u64>,
    /// After this the worker answers with what it has.
    pub project_milliseconds: u64,
    /// This much later it is dead, answer or not.
    pub grace_milliseconds: u64,
    /// Resident memory. It is enforced on Linux.
    pub memory_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            method_milliseconds: None,
            project_milliseconds: 300_000,
            grace_milliseconds: 1_000,
            memory_bytes: 2_048 << 20,
        }
    }
}
