//! The corpus gate: its failures, the grid of seeds and forms, and the room that ratchets leave.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sharpgate_generators::rewrites::BASELINE;

use super::{Content, Finding, MOST_NAMES, Pass};
use crate::report::diff::Diff;
use crate::wording::{count, some_of};

#[derive(Deserialize)]
pub(super) struct Run {
    failures: Vec<Failure>,
    suites: Vec<Suite>,
}

#[derive(Deserialize)]
struct Failure {
    rule: String,
    suite: String,
    message: String,
    cases: Vec<String>,
    details: String,
    remedy: String,
    next: String,
}

#[derive(Deserialize)]
struct Suite {
    name: String,
    cases: usize,
    #[serde(default)]
    grid: BTreeMap<String, BTreeMap<String, Option<Answer>>>,
    #[serde(default)]
    inapplicable: Vec<Inapplicable>,
    ratchet: Option<RatchetUse>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Verdict(String),
    Diagnostics(usize),
}

#[derive(Deserialize)]
struct Inapplicable {
    case: String,
    reason: String,
}

#[derive(Deserialize)]
struct RatchetUse {
    stored: Ratchet,
    reached: Ratchet,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ratchet {
    minimum_supported_cases: u32,
    minimum_supported_open_source_methods: u32,
    maximum_total_unknown: u32,
    maximum_by_reason: BTreeMap<String, u32>,
}

#[derive(Serialize)]
pub(super) struct Grid {
    forms: Vec<String>,
    /// Those with a failure first.
    rows: Vec<Row>,
    /// Whether the cells count diagnostics, for want of verdicts.
    counts_diagnostics: bool,
}

#[derive(Serialize)]
struct Row {
    seed: String,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    sign: String,
    /// A class of the style sheet.
    kind: &'static str,
    meaning: String,
    fails: bool,
}

#[derive(Serialize)]
pub(super) struct Headroom {
    suite: String,
    what: String,
    is_floor: bool,
    limit: u32,
    reached: u32,
    /// Below zero if the limit is broken.
    room: i64,
}

pub(super) fn content(Run { failures, suites }: Run) -> Content {
    let extent = suites.iter().map(|it| format!("{} in {}", count(it.cases, "case"), it.name));
    let held = suites.iter().filter(|suite| failures.iter().all(|it| it.suite != suite.name));
    Content {
        extent: Vec::from_iter(extent).join(", "),
        passes: held.map(|it| Pass { name: it.name.clone(), milliseconds: None }).collect(),
        grid: suites.iter().find(|it| !it.grid.is_empty()).map(|it| grid(it, &failures)),
        headroom: suites.iter().flat_map(headroom).collect(),
        findings: failures.into_iter().map(finding).collect(),
        ..Content::default()
    }
}

fn finding(Failure { rule, suite, message, cases, details, remedy, next }: Failure) -> Finding {
    let sides = match rule.as_str() {
        _ if details.is_empty() => None,
        "snapshot" => Some(["Snapshot", "This run"]),
        "variant" => Some(["Baseline form", "This form"]),
        "replay" => Some(["First analysis", "Replay"]),
        _ => None,
    };
    let cases = (!cases.is_empty()).then(|| ("Cases", some_of(&cases, MOST_NAMES)));
    Finding {
        rule: format!("corpus/{rule}"),
        title: format!("{suite}: {message}"),
        facts: cases.into_iter().chain([("Remedy", remedy)]).collect(),
        diff: sides.map(|sides| Diff::of_records(sides, &details)),
        listing: Some(details).filter(|it| sides.is_none() && !it.is_empty()),
        command: Some(next),
        ..Finding::default()
    }
}

fn grid(suite: &Suite, failures: &[Failure]) -> Grid {
    let own = failures.iter().filter(|it| it.suite == suite.name);
    let failing = BTreeSet::from_iter(own.flat_map(|it| &it.cases));
    let reasons = BTreeMap::from_iter(suite.inapplicable.iter().map(|it| (&it.case, &it.reason)));
    let idle = reasons.keys().filter_map(|case| Some(case.rsplit_once('.')?.1));
    let applied = suite.grid.values().flat_map(|row| row.keys().map(String::as_str));
    let mut forms = Vec::from_iter(BTreeSet::from_iter(applied.chain(idle)));
    forms.sort_by_key(|form| *form != BASELINE);
    let mut rows = Vec::from_iter(suite.grid.iter().map(|(seed, answers)| {
        let cell = |form: &&str| {
            let case = format!("{seed}.{form}");
            let (sign, kind, meaning) = match answers.get(*form) {
                Some(answer) => describe(answer.as_ref()),
                None => {
                    let reason = reasons.get(&case).map_or("", |it| it.as_str());
                    ("–".to_owned(), "none", format!("does not apply: {reason}"))
                }
            };
            // A failure about a label names the seed, and not its cases.
            let fails = failing.contains(&case) || (kind != "none" && failing.contains(seed));
            Cell { sign, kind, meaning, fails }
        };
        Row { seed: seed.clone(), cells: forms.iter().map(cell).collect() }
    }));
    rows.sort_by_key(|row| !row.cells.iter().any(|cell| cell.fails));
    let mut answers = suite.grid.values().flat_map(BTreeMap::values);
    Grid {
        forms: forms.into_iter().map(str::to_owned).collect(),
        rows,
        counts_diagnostics: answers.any(|it| matches!(it, Some(Answer::Diagnostics(_)))),
    }
}

fn describe(answer: Option<&Answer>) -> (String, &'static str, String) {
    match answer {
        None => ("?".to_owned(), "crashed", "no answer".to_owned()),
        Some(Answer::Diagnostics(number)) => {
            let kind = if *number == 0 { "quiet" } else { "fires" };
            (number.to_string(), kind, count(*number, "diagnostic"))
        }
        Some(Answer::Verdict(verdict)) => {
            let kind = match verdict.as_str() {
                "Proven" => "proven",
                "Refuted" => "refuted",
                _ => "unknown",
            };
            (verdict.chars().take(1).collect(), kind, verdict.clone())
        }
    }
}

fn headroom(suite: &Suite) -> Vec<Headroom> {
    let Some(RatchetUse { stored, reached }) = &suite.ratchet else { return Vec::new() };
    let row = |what: &str, is_floor: bool, number: &dyn Fn(&Ratchet) -> u32| {
        let (limit, reached) = (number(stored), number(reached));
        let excess = i64::from(reached) - i64::from(limit);
        let room = if is_floor { excess } else { -excess };
        Headroom {
            suite: suite.name.clone(),
            what: what.to_owned(),
            is_floor,
            limit,
            reached,
            room,
        }
    };
    let methods =
        row("Supported real methods", true, &|it| it.minimum_supported_open_source_methods);
    let mut rows = vec![row("Supported cases", true, &|it| it.minimum_supported_cases)];
    rows.extend(Some(methods).filter(|it| it.limit > 0 || it.reached > 0));
    rows.push(row("Unknown cases", false, &|it| it.maximum_total_unknown));
    let buckets = stored.maximum_by_reason.keys().chain(reached.maximum_by_reason.keys());
    rows.extend(BTreeSet::from_iter(buckets).into_iter().map(|bucket| {
        let number = |it: &Ratchet| it.maximum_by_reason.get(bucket).copied().unwrap_or(0);
        row(&format!("Unknown in {bucket}"), false, &number)
    }));
    rows
}
