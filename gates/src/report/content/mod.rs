//! What a piece of evidence holds. Each gate has a module, which reads the fields that it shows.

mod corpus;
mod determinism;
mod fuzz;
mod metamorph;
mod mutations;
mod performance;

use serde::{Deserialize, Serialize};

use super::diff::Diff;
use super::plot::Plot;
use crate::evidence::Stored;
use crate::exit::Status;

/// How many names of a list are shown.
const MOST_NAMES: usize = 20;

#[derive(Default, Serialize)]
pub(super) struct Content {
    /// How much was done, in a few words.
    pub extent: String,
    pub notes: Vec<String>,
    pub findings: Vec<Finding>,
    /// The parts of the gate that held.
    passes: Vec<Pass>,
    grid: Option<corpus::Grid>,
    headroom: Vec<corpus::Headroom>,
    mutants: Vec<mutations::Row>,
    figures: Vec<performance::Figure>,
    timings: Vec<Plot>,
    progress: Option<Plot>,
}

#[derive(Default, Serialize)]
pub(super) struct Finding {
    /// Its kind, such as `metamorph/CA1822/vanished`.
    pub rule: String,
    /// The same in the next run, if the finding is.
    pub title: String,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// Each with its label.
    pub facts: Vec<(&'static str, String)>,
    pub diff: Option<Diff>,
    /// A program or other lines, where there are no two sides.
    pub listing: Option<String>,
    /// What to run next.
    pub command: Option<String>,
    /// How long it took to judge.
    pub milliseconds: Option<u64>,
}

#[derive(Serialize)]
struct Pass {
    name: String,
    milliseconds: Option<u64>,
}

impl Content {
    pub(super) fn of(stored: &Stored) -> Self {
        if !stored.finished {
            return Self { notes: Vec::from_iter(stored.error.clone()), ..Self::default() };
        }
        let fields = &stored.result;
        let content = match stored.gate.split('-').next() {
            Some("corpus") => Deserialize::deserialize(fields).map(corpus::content),
            Some("determinism") => Deserialize::deserialize(fields).map(determinism::content),
            Some("fuzz") => Deserialize::deserialize(fields).map(fuzz::content),
            Some("metamorph") => Deserialize::deserialize(fields).map(metamorph::content),
            Some("mutations") => Deserialize::deserialize(fields)
                .map(|run| mutations::content(run, stored.status == Status::Passed)),
            _ => Deserialize::deserialize(fields).map(performance::content),
        };
        // Another build may have written other fields, and the standing says so already.
        content.unwrap_or_else(|cause| Self {
            notes: vec![format!("This build of `gates` cannot show it: {cause}")],
            ..Self::default()
        })
    }
}
