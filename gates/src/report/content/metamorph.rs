//! What `gates metamorph` found.

use serde::Deserialize;
use serde::de::IgnoredAny;
use sharpgate_oracles::dotnet::Equivalence;

use super::{Content, Finding, MOST_NAMES};
use crate::report::diff::Diff;
use crate::wording::{count, some_of};

#[derive(Deserialize)]
pub(super) struct Run {
    compilations: usize,
    variants: usize,
    rules: usize,
    rules_never_fired: Vec<IgnoredAny>,
    findings: Vec<Found>,
    known: Vec<IgnoredAny>,
    stale: Vec<Key>,
    baseline: Option<String>,
    baseline_updated: bool,
    folded: usize,
    unsteady_rules: Vec<String>,
    not_compiling: Vec<LeftOut>,
    not_parsed: Vec<LeftOut>,
    rewrite_faults: Vec<LeftOut>,
}

#[derive(Deserialize)]
struct Key {
    file: String,
    rule: String,
    rewrite: String,
    direction: String,
}

#[derive(Deserialize)]
struct Found {
    #[serde(flatten)]
    key: Key,
    line: Option<usize>,
    message: String,
    equivalence: Equivalence,
    diff: String,
    markdown: String,
    repro: String,
    also: Vec<String>,
}

#[derive(Deserialize)]
struct LeftOut {
    file: String,
}

impl Key {
    fn title(&self) -> String {
        format!("{} {} under {}", self.direction, self.rule, self.rewrite)
    }
}

pub(super) fn content(run: Run) -> Content {
    let notes = notes(&run);
    let stale = run.stale.iter().filter(|_| !run.baseline_updated).map(|key| Finding {
        rule: "metamorph/stale-baseline".to_owned(),
        title: format!("the baseline has {} in {}, which is not found", key.title(), key.file),
        file: run.baseline.clone(),
        command: Some("gates metamorph --update-baseline".to_owned()),
        ..Finding::default()
    });
    let unsteady = run.unsteady_rules.iter().map(|rule| Finding {
        rule: format!("metamorph/{rule}/unsteady"),
        title: format!("{rule} answers differently from one run to the next on the same code"),
        ..Finding::default()
    });
    Content {
        extent: format!(
            "{} of {}, {} of {} fired",
            count(run.variants, "variant"),
            count(run.compilations, "input"),
            run.rules.saturating_sub(run.rules_never_fired.len()),
            count(run.rules, "rule")
        ),
        notes,
        findings: run.findings.into_iter().map(finding).chain(stale).chain(unsteady).collect(),
        ..Content::default()
    }
}

fn notes(run: &Run) -> Vec<String> {
    let counted = [
        (run.known.len(), "Known from the baseline"),
        (run.folded, "Likely limitations, which --all shows"),
    ];
    let listed = [
        (&run.not_compiling, "Left out, as it does not compile"),
        (&run.not_parsed, "Left out, as Sharpgate cannot parse it"),
        (&run.rewrite_faults, "Sharpgate made a wrong variant of"),
    ];
    let counted =
        counted.iter().filter(|it| it.0 > 0).map(|(number, what)| format!("{what}: {number}"));
    let listed = listed.iter().filter(|it| !it.0.is_empty()).map(|(inputs, what)| {
        let files = Vec::from_iter(inputs.iter().map(|it| &it.file));
        format!("{what}: {}", some_of(&files, MOST_NAMES))
    });
    counted.chain(listed).collect()
}

fn finding(
    Found { key, line, message, equivalence, diff, markdown, repro, also }: Found,
) -> Finding {
    let is_pair = !diff.is_empty();
    let facts = [
        is_pair.then(|| ("Equivalence", equivalence.to_string())),
        (!also.is_empty()).then(|| ("Also in", some_of(&also, MOST_NAMES))),
        Some(("Bug report", markdown)),
    ];
    Finding {
        rule: format!("metamorph/{}/{}", key.rule, key.direction),
        title: key.title(),
        message,
        file: Some(key.file),
        line,
        facts: facts.into_iter().flatten().collect(),
        diff: is_pair.then(|| Diff::of_unified(["Baseline", "Variant"], &diff)),
        command: Some(repro),
        ..Finding::default()
    }
}
