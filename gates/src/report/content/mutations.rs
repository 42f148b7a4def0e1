//! What became of each mutant, and how long that took.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use sharpgate_mutations::Outcome;

use super::{Content, Finding, MOST_NAMES, Pass};
use crate::mutations::Judged;
use crate::wording::{count, some_of};

#[derive(Deserialize)]
pub(super) struct Run {
    mutations: Vec<Judged>,
    pending: Vec<String>,
    stopped: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Row {
    name: String,
    file: String,
    outcome: Outcome,
    /// The test, or what the fuzzer took.
    judge: String,
    /// `None` unless it was caught.
    detected_after_ms: Option<u64>,
}

/// The fuzzer's time is without the build.
fn detected_after_ms(judged: &Judged) -> Option<u64> {
    judged.is_caught().then(|| judged.fuzz.map_or(judged.milliseconds, |it| it.milliseconds))
}

/// The fuzzer may miss some mutants and still pass, and those are then no findings.
pub(super) fn content(Run { mut mutations, pending, stopped }: Run, has_passed: bool) -> Content {
    mutations.sort_by_key(|it| detected_after_ms(it).map(Reverse));
    let (caught, missed): (Vec<_>, Vec<_>) = mutations.iter().partition(|it| it.is_caught());
    let pass = |it: &&Judged| Pass { name: it.name.clone(), milliseconds: Some(it.milliseconds) };
    let notes = [
        stopped.map(|why| format!("Stopped early: {why}")),
        (!pending.is_empty()).then(|| format!("Not judged: {}", some_of(&pending, MOST_NAMES))),
    ];
    let all = count(mutations.len() + pending.len(), "mutant");
    Content {
        extent: format!("{} of {all} caught", caught.len()),
        notes: notes.into_iter().flatten().collect(),
        passes: caught.iter().map(pass).collect(),
        findings: missed.into_iter().filter(|_| !has_passed).map(finding).collect(),
        mutants: mutations.iter().map(row).collect(),
        ..Content::default()
    }
}

fn row(judged: &Judged) -> Row {
    let effort =
        judged.fuzz.as_ref().map(|it| format!("the fuzzer, {}", count(it.cases as usize, "case")));
    Row {
        name: judged.name.clone(),
        file: judged.file.clone(),
        outcome: judged.outcome,
        judge: effort.or(judged.test.clone()).unwrap_or_default(),
        detected_after_ms: detected_after_ms(judged),
    }
}

fn finding(judged: &Judged) -> Finding {
    let Judged { name, outcome, test, log, .. } = judged;
    let test = test.iter().map(|test| ("Test", test.clone()));
    Finding {
        rule: format!("mutations/{outcome}"),
        title: format!("{outcome}: {name}"),
        message: judged.detail.clone(),
        file: Some(judged.file.clone()),
        facts: test.chain([("Log", log.clone())]).collect(),
        command: Some(judged.repro.clone()),
        milliseconds: Some(judged.milliseconds),
        ..Finding::default()
    }
}
