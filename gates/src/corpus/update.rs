//! What each action may write, and which failures that writing mends.

use std::collections::{BTreeMap, BTreeSet};

use super::Action;
use super::commands::Commands;
use super::failure::Rule;
use super::results::Results;
use super::rules::Judgement;
use super::store::{Changes, Decision, Label, Manifest, Ratchet, Stored};
use crate::wording::count;

const FIRST_VERDICTS: &str = "The subject's first verdicts, recorded by `gates corpus import`.";

pub(super) fn mends(action: Action<'_>, stored: &Stored, rule: Rule) -> bool {
    let is_outdated = matches!(rule, Rule::SlackRatchet | Rule::UnusedLabel | Rule::Snapshot);
    match action {
        Action::Check => false,
        Action::Update => is_outdated,
        Action::Loosen { .. } => is_outdated || rule == Rule::Ratchet,
        Action::Import if stored.is_new() => is_outdated,
        // Only the manifest is written. Labels can then be mended, and the next run judges them.
        Action::Import => rule != Rule::Floor,
    }
}

/// The changes are committed only if no failure remains in any suite.
pub(super) fn stage(
    action: Action<'_>,
    stored: &Stored,
    judgement: &Judgement,
    first_labels: Vec<String>,
    changes: &mut Changes,
) {
    match action {
        Action::Check => return,
        Action::Update => {}
        Action::Loosen { reason } => {
            let loosened = judgement.ratchet.as_ref().map(|new| loosenings(stored, new));
            let decision =
                Decision { reason: reason.into(), changes: loosened.unwrap_or_default() };
            changes.decision(stored, decision);
        }
        Action::Import => {
            changes.labels(stored, &stored.labels);
            changes.decision(
                stored,
                Decision { reason: FIRST_VERDICTS.into(), changes: first_labels },
            );
            if !stored.is_new() {
                return;
            }
        }
    }
    changes.snapshot(stored, &judgement.snapshot);
    if let Some(ratchet) = &judgement.ratchet {
        changes.ratchet(stored, ratchet);
    }
    if let Some(unused) = judgement.failures.iter().find(|it| it.rule == Rule::UnusedLabel) {
        let mut labels = stored.labels.clone();
        for name in &unused.cases {
            labels.remove(name);
        }
        changes.labels(stored, &labels);
    }
}

fn loosenings(stored: &Stored, new: &Ratchet) -> Vec<String> {
    let Some(old) = &stored.ratchet else {
        return Vec::from_iter((!stored.is_new()).then(|| "a lost ratchet is made afresh".into()));
    };
    let floors = [
        ("minimumSupportedCases", old.minimum_supported_cases, new.minimum_supported_cases),
        (
            "minimumSupportedOpenSourceMethods",
            old.minimum_supported_open_source_methods,
            new.minimum_supported_open_source_methods,
        ),
    ];
    let total = ("maximumTotalUnknown", old.maximum_total_unknown, new.maximum_total_unknown);
    let buckets = new.maximum_by_reason.iter().map(|(bucket, &cap)| {
        (bucket.as_str(), old.maximum_by_reason.get(bucket).copied().unwrap_or(0), cap)
    });
    let lowered = floors.into_iter().filter(|(_, old, new)| new < old);
    let raised = [total].into_iter().chain(buckets).filter(|(_, old, new)| new > old);
    lowered.chain(raised).map(|(key, old, new)| format!("{key}: {old} -> {new}")).collect()
}

/// Puts a fresh manifest in place of the stored one. A method whose text is unchanged keeps its
/// label, under whatever ID it now has.
pub(super) fn repin(stored: &mut Stored, manifest: Manifest) {
    let old = stored.manifest.iter().flat_map(|manifest| &manifest.methods);
    let by_hash = BTreeMap::from_iter(old.map(|it| (&it.declaration_sha256, it.label())));
    stored.labels = (manifest.methods.iter())
        .filter_map(|it| Some((it.id.clone(), (*by_hash.get(&it.declaration_sha256)?)?)))
        .collect();
    stored.manifest = Some(manifest);
}

/// Labels each unlabelled method by the verdict that it got, and says which got what.
pub(super) fn label_newcomers(stored: &mut Stored, results: &Results) -> Vec<String> {
    let mut by_verdict: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for case in results.cases.values() {
        if !stored.labels.contains_key(&case.id.base) {
            stored.labels.insert(case.id.base.clone(), Label::of(case.record.verdict));
            by_verdict.entry(case.record.verdict).or_default().insert(&case.id.base);
        }
    }
    Vec::from_iter(by_verdict.into_iter().map(|(verdict, names)| {
        format!("{}: unlabelled -> {}", Vec::from_iter(names).join(" "), Label::of(verdict))
    }))
}

pub(super) fn import_note(stored: &Stored, first_labels: &[String], commands: &Commands) -> String {
    let suite = &stored.suite;
    let methods = stored.manifest.as_ref().map_or(0, |manifest| manifest.methods.len());
    let mut note = format!("Pinned {} of {suite}.", count(methods, "method"));
    if !first_labels.is_empty() {
        note += " The new ones are labelled with the subject's own first verdicts, which nothing \
                 has checked: review them.";
    }
    if !stored.is_new() {
        note +=
            &format!("\nThe snapshot and ratchet are as they were. Next: {}", commands.update());
    }
    note
}
