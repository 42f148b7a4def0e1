//! Each figure beside its limit, with the raw data that it came from.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::Part;
use super::limits::{Limit, Protocol};
use crate::exit::Exit;

#[derive(Serialize)]
pub(super) struct Report {
    pub protocol: Protocol,
    pub smoke: bool,
    /// The parts that were asked for. Empty for all.
    pub selection: Vec<Part>,
    /// Whether it is the whole release protocol, within every limit.
    pub qualifies: bool,
    pub optimized: bool,
    pub figures: Vec<Figure>,
    pub raw: BTreeMap<Part, Value>,
}

#[derive(Serialize)]
pub(super) struct Figure {
    /// The key of its limit.
    name: &'static str,
    /// `None` if it could not be worked out, which fails.
    value: Option<f64>,
    maximum: Limit,
    holds: bool,
}

/// What one part has measured.
pub(super) struct Measured {
    pub figures: Vec<Figure>,
    pub raw: Value,
}

impl Figure {
    pub(super) fn new(name: &'static str, value: impl Into<Option<f64>>, maximum: Limit) -> Self {
        let value = value.into().filter(|it| it.is_finite());
        Self { name, value, maximum, holds: value.is_some_and(|it| it <= maximum.0) }
    }

    fn line(&self) -> String {
        let Self { name, value, maximum: Limit(maximum), holds } = self;
        let value = value.map_or("none".to_owned(), |it| format!("{it:.3}"));
        format!(
            "{:<7} {name:<29} {value:>9}  at most {maximum}",
            if *holds { "passed" } else { "FAILED" }
        )
    }
}

impl Report {
    pub(super) fn exit(&self) -> Exit {
        if self.figures.iter().all(|it| it.holds) { Exit::Passed } else { Exit::Failed }
    }

    pub(super) fn text(&self, evidence: &Path) -> String {
        let mut lines = Vec::from_iter(self.figures.iter().map(Figure::line));
        lines.push(format!("Evidence: {}", evidence.display()));
        lines.push(
            match (self.exit(), self.qualifies) {
                (Exit::Passed, true) => "Passed: every figure is within its limit.",
                (Exit::Passed, false) => "Passed, but only the whole release protocol qualifies.",
                _ if self.optimized => "Failed.",
                _ => "Failed. This is a debug build of `gates`, in which the built-in verifier is slow.",
            }
            .to_owned(),
        );
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_holds_up_to_its_limit_and_only_if_it_is_a_number() {
        let holds = |value: Option<f64>| Figure::new("", value, Limit(1.1)).holds;
        assert!(holds(Some(1.1)) && !holds(Some(1.100_001)), "the limit is included");
        for value in [None, Some(f64::NAN), Some(f64::NEG_INFINITY)] {
            assert!(!holds(value), "{value:?} is no measurement");
        }
    }
}
