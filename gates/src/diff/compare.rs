//! Compares two answers about one case. The code is the same, so a rule and a place identify what
//! is said.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sharpgate_oracles::subject::{Claim, Diagnostic, Location, Observation};

use super::side::Said;

pub(super) enum Comparison {
    Compared { unchanged: usize, findings: Vec<Finding> },
    LeftOut(LeftOut),
}

#[derive(Serialize)]
pub(super) struct LeftOut {
    pub file: String,
    pub error: String,
}

/// In the order of the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Crash,
    Appeared,
    Vanished,
    Changed,
}

#[derive(Serialize)]
pub(super) struct Finding {
    pub direction: Direction,
    /// The input.
    pub file: String,
    #[serde(flatten)]
    pub key: Key,
    pub old: Option<String>,
    pub new: Option<String>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Key {
    pub location: Option<Place>,
    /// For a claim, its kind. `None` for a crash.
    pub rule: Option<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Place {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

impl Comparison {
    /// `rules` are in lowercase, and empty for all.
    pub(super) fn of(file: &str, [old, new]: [Said; 2], rules: &BTreeSet<String>) -> Self {
        let file = || file.to_owned();
        if let Some(error) = old.refusal.as_ref().or(new.refusal.as_ref()) {
            return Self::LeftOut(LeftOut { file: file(), error: error.clone() });
        }
        let crashes =
            |said: &Said| Vec::from_iter(said.crashes.iter().map(|it| it.message.clone()));
        let mut findings =
            Vec::from_iter(side_by_side(crashes(&old), crashes(&new)).map(|(old, new)| Finding {
                direction: Direction::Crash,
                file: file(),
                key: Key::default(),
                old,
                new,
            }));
        let counts = |rule: &String| {
            let mut crashes = old.crashes.iter().chain(&new.crashes);
            (rules.is_empty() || rules.contains(&rule.to_ascii_lowercase()))
                && crashes.all(|it| it.rules.as_ref().is_some_and(|lost| !lost.contains(rule)))
        };
        let mut by_key: BTreeMap<Key, [Vec<String>; 2]> = BTreeMap::new();
        for (side, said) in [&old, &new].into_iter().enumerate() {
            let kept = statements(&said.observation).filter(|it| it.0.rule.iter().all(counts));
            kept.for_each(|(key, text)| by_key.entry(key).or_default()[side].push(text));
        }
        let mut unchanged = 0;
        for (key, [mut old, mut new]) in by_key {
            old.sort();
            new.sort();
            old.retain(|text| {
                let twin = new.binary_search(text).map(|at| new.remove(at));
                unchanged += usize::from(twin.is_ok());
                twin.is_err()
            });
            findings.extend(side_by_side(old, new).map(|(old, new)| {
                let direction = match (&old, &new) {
                    (None, _) => Direction::Appeared,
                    (_, None) => Direction::Vanished,
                    _ => Direction::Changed,
                };
                Finding { direction, file: file(), key: key.clone(), old, new }
            }));
        }
        Self::Compared { unchanged, findings }
    }
}

/// Until both have run out.
fn side_by_side<T>(old: Vec<T>, new: Vec<T>) -> impl Iterator<Item = (Option<T>, Option<T>)> {
    let longer = old.len().max(new.len());
    let (mut old, mut new) = (old.into_iter(), new.into_iter());
    (0..longer).map(move |_| (old.next(), new.next()))
}

fn statements(observation: &Observation) -> impl Iterator<Item = (Key, String)> {
    let key = |location: Option<&Location>, rule: &str| Key {
        location: location.map(|Location { file, start, .. }| Place {
            path: file.clone(),
            line: start.line,
            column: start.column,
        }),
        rule: Some(rule.to_owned()),
    };
    let claims = observation.claims.iter().map(move |Claim { site, kind, outcome, .. }| {
        (key(Some(site), kind.name()), format!("{outcome:?}"))
    });
    let diagnostics = observation.diagnostics.iter().map(move |diagnostic| {
        let Diagnostic { location, id, severity, message } = diagnostic;
        (key(location.as_ref(), id), format!("{severity:?}: {message}"))
    });
    claims.chain(diagnostics)
}
