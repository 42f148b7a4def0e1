//! The drills of `gates determinism`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Content, Finding};
use crate::output::quote;
use crate::wording::count;

#[derive(Deserialize)]
pub(super) struct Run {
    cases: usize,
    drills: Vec<IgnoredAny>,
    divergences: Vec<Divergence>,
    unused: Vec<String>,
    bundle: Option<String>,
}

#[derive(Deserialize)]
struct Divergence {
    drill: String,
    case: String,
    stage: String,
    expected: Option<String>,
    actual: Option<String>,
}

pub(super) fn content(Run { cases, drills, divergences, unused, bundle }: Run) -> Content {
    let unused = unused.iter().map(|case| Finding {
        rule: "determinism/unused-golden".to_owned(),
        title: format!("{case} has golden hashes, and is no case"),
        command: Some("gates determinism record".to_owned()),
        ..Finding::default()
    });
    Content {
        extent: format!("{}, {}", count(cases, "case"), count(drills.len(), "drill")),
        notes: bundle.iter().map(|path| format!("The first divergence is in {path}.")).collect(),
        findings: divergences.into_iter().map(finding).chain(unused).collect(),
        ..Content::default()
    }
}

fn finding(Divergence { drill, case, stage, expected, actual }: Divergence) -> Finding {
    let hashes = [("Expected", expected), ("Actual", actual)];
    Finding {
        rule: "determinism/divergence".to_owned(),
        title: format!("{case} ({drill}) diverges at the stage {stage}"),
        facts: hashes.map(|(label, hash)| (label, hash.unwrap_or("none".to_owned()))).into(),
        command: Some(format!("gates determinism repro --case {}", quote(&case))),
        ..Finding::default()
    }
}
