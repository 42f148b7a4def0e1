//! The report for people.

use std::path::Path;

use super::known::Key;
use super::report::{Finding, Report};
use crate::exit::Exit;
use crate::wording::{count, some_of};

/// Of a list of names.
const MOST_NAMES: usize = 12;
/// Of a diff.
const MOST_LINES: usize = 16;

pub(super) fn report(report: &Report, evidence: &Path) -> String {
    let mut lines = Vec::new();
    let same_kind = |a: &Finding, b: &Finding| heading(&a.key) == heading(&b.key);
    lines.extend(report.findings.chunk_by(same_kind).map(kind));
    let stale = report.stale.iter().filter(|_| !report.baseline_updated);
    lines.extend(stale.map(|key| {
        format!("stale: the baseline has {} in {}, which is not found", heading(key), key.file)
    }));
    lines.extend(report.unsteady_rules.iter().map(|rule| {
        format!("unsteady: {rule} answers differently from one run to the next on the same code")
    }));
    lines.extend(left_out(report));
    lines.extend(summary(report));
    lines.push(format!("{} Evidence: {}", verdict(report), evidence.display()));
    lines.join("\n")
}

fn heading(Key { rule, rewrite, direction, .. }: &Key) -> String {
    format!("{direction} {rule} under {rewrite}")
}

/// Shows the first of some findings that are alike but for their files.
fn kind(findings: &[Finding]) -> String {
    let Finding { key, line, message, diff, equivalence, markdown, repro, .. } = &findings[0];
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let mut lines = vec![message.clone()];
    let changed = diff.lines().filter(|it| !it.starts_with("--- ") && !it.starts_with("+++ "));
    lines
        .extend(changed.filter(|it| it.starts_with(['+', '-'])).take(MOST_LINES).map(String::from));
    lines.extend((!diff.is_empty()).then(|| format!("equivalence: {equivalence}")));
    let further = findings[1..].iter().map(|it| &it.key.file);
    let others = Vec::from_iter(further.chain(findings.iter().flat_map(|it| &it.also)));
    lines
        .extend((!others.is_empty()).then(|| format!("also in: {}", some_of(&others, MOST_NAMES))));
    lines.extend([format!("report: {markdown}"), format!("replay: {repro}")]);
    if !findings[0].stands_alone {
        lines.push("note: it does not show from that folder, so it depends on its paths".into());
    }
    format!("{}: {}{line}\n    {}\n", heading(key), key.file, lines.join("\n    "))
}

fn left_out(report: &Report) -> Vec<String> {
    let broken = report.not_compiling.iter().map(|it| (it, "it does not compile"));
    let refused = report.not_parsed.iter().map(|it| (it, "Sharpgate cannot parse it"));
    let inputs = broken
        .chain(refused)
        .map(|(it, why)| format!("left out {}, as {why}: {}", it.file, it.error));
    let faults = report.rewrite_faults.iter().map(|it| {
        format!(
            "a bug in Sharpgate: {} made a wrong variant of {}: {}",
            it.rewrite, it.file, it.problem
        )
    });
    inputs.chain(faults).collect()
}

fn summary(report: &Report) -> Vec<String> {
    let Report { compilations, variants, sites, rules, folded, style, .. } = *report;
    let (silent, idle) = (&report.rules_never_fired, &report.rewrites_never_applied);
    let mut lines = vec![format!(
        "{} of {}, with {}. {} of {} fired.",
        count(variants as usize, "variant"),
        count(compilations, "input"),
        count(sites, "site"),
        rules - silent.len(),
        count(rules, "rule"),
    )];
    let optional = [
        (silent.len(), format!("Rules that never fired: {}.", some_of(silent, MOST_NAMES))),
        (idle.len(), format!("Rewrites that never applied: {}.", some_of(idle, MOST_NAMES))),
        (
            folded,
            format!("Folded away: {} (--all shows them).", count(folded, "likely limitation")),
        ),
        (
            style,
            format!("Ignored: {} of style rules (see --style-rules).", count(style, "difference")),
        ),
        (report.known.len(), format!("Known: {}.", count(report.known.len(), "finding"))),
    ];
    lines.extend(optional.into_iter().filter(|(count, _)| *count > 0).map(|(_, line)| line));
    lines.extend(report.exemptions.iter().map(|it| {
        format!("Exempt: {} of {}.", count(it.differences, "difference"), it.exemption.describe())
    }));
    lines
}

fn verdict(report: &Report) -> String {
    let (found, stale) = (count(report.findings.len(), "finding"), report.stale.len());
    match (report.exit(), &report.baseline) {
        (Exit::BadInput, _) => "Not passed: no input compiles, so nothing was checked.".to_owned(),
        (Exit::Incomplete, _) => {
            "Not passed: there is no variant, so nothing was checked.".to_owned()
        }
        (Exit::Passed, Some(path)) if report.baseline_updated => {
            format!("Updated {path}: {found} added, {stale} dropped.")
        }
        (Exit::Passed, _) if report.rules_never_fired.len() == report.rules => {
            "Passed, but no rule fired, so no lost diagnostic could be found.".to_owned()
        }
        (Exit::Passed, _) => "Passed.".to_owned(),
        (_, Some(path)) if report.variants > 0 => {
            format!(
                "Failed: {found} new to {path}, and {stale} stale. --update-baseline accepts that."
            )
        }
        _ => format!("Failed: {found}."),
    }
}
