//! Reports and findings, for people.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sharpgate_oracles::fuzz::Counters;

use super::report::Report;
use super::tally::Listed;

const OUTCOMES: [&str; 4] = ["Proven", "Refuted", "Unknown", "ResourceLimit"];

pub(super) fn report(report: &Report, evidence: &Path) -> String {
    let Report { cases, distinct, discarded, median_bytes, regressions, counters, .. } = report;
    let generation = report.plan.generation;
    let shard = report.shard.as_ref().map(|it| format!(", shard {}", it.part)).unwrap_or_default();
    let mut lines = vec![
        format!("Mode {}, seed {}{shard}", generation.mode, generation.seed),
        match report.versions.get("dotnet") {
            Some(version) => format!("With .NET SDK {version}."),
            None => "Without .NET: nothing was checked on it (see `gates doctor`).".to_owned(),
        },
        String::new(),
        row("cases", format!("{cases}, {distinct} distinct, median {median_bytes} bytes")),
        row("discarded", format!("{discarded} {}", listed(&report.discards))),
        row("pinned", format!("{regressions} replayed")),
    ];
    // Only the reference evaluator counts them, and it runs no sketch.
    if report.constructs.values().any(|&count| count > 0) {
        lines.push(row("constructs", constructs(&report.constructs)));
    }
    let mut groups = BTreeMap::<&str, Counters>::new();
    for (name, &count) in counters {
        let (group, rest) = name.split_once('/').unwrap_or(("other", name));
        groups.entry(group).or_default().insert(rest.to_owned(), count);
    }
    let verdicts = groups.remove("verdicts");
    lines.extend(groups.iter().map(|(group, counters)| row(group, listed(counters))));
    if let Some(&answered) = counters.get("claims/answered") {
        let reached = counters.get("claims/reached-solver").unwrap_or(&0);
        lines.push(row("solver", format!("reached by {}% of claims", 100 * reached / answered)));
    }
    lines.extend(verdicts.iter().flat_map(table));
    lines.extend(report.findings.iter().map(|it| format!("\n{}", finding(it))));
    lines.push(String::new());
    lines.extend(report.warnings.iter().map(|it| format!("warning: {it}")));
    lines.extend(report.failures.iter().map(|it| format!("failure: {it}")));
    lines.extend(report.stopped.iter().map(|it| format!("stopped early: {it}")));
    let (status, found) = (report.exit().status(), report.findings.len());
    lines.push(format!("{status:?}. Findings: {found}. Evidence: {}", evidence.display()));
    lines.join("\n")
}

fn row(label: &str, text: String) -> String {
    format!("{label:<16} {text}").trim_end().to_owned()
}

fn listed(counters: &Counters) -> String {
    let items = Vec::from_iter(counters.iter().map(|(name, count)| format!("{name} {count}")));
    if items.is_empty() { String::new() } else { format!("({})", items.join(", ")) }
}

fn constructs(constructs: &Counters) -> String {
    const MOST_NAMED: usize = 8;
    let never = Vec::from_iter(constructs.iter().filter(|it| *it.1 == 0).map(|it| it.0.as_str()));
    let share = format!("{} of {} evaluated", constructs.len() - never.len(), constructs.len());
    match never.len() {
        1..=MOST_NAMED => format!("{share}; never {}", never.join(", ")),
        _ => share,
    }
}

/// The names are `KIND/TRUTH/OUTCOME`.
fn table(verdicts: &Counters) -> Vec<String> {
    let line = |label: &str, cells: [String; 4]| {
        format!("{label:<32}{}", cells.map(|cell| format!("{cell:>14}")).concat())
    };
    let rows = BTreeSet::from_iter(verdicts.keys().filter_map(|it| Some(it.rsplit_once('/')?.0)));
    let rows = rows.into_iter().map(|row| {
        let count = |outcome| verdicts.get(&format!("{row}/{outcome}")).unwrap_or(&0).to_string();
        line(&row.replace('/', ", "), OUTCOMES.map(count))
    });
    let head = [String::new(), line("kind, truth", OUTCOMES.map(str::to_owned))];
    head.into_iter().chain(rows).collect()
}

pub(super) fn finding(finding: &Listed) -> String {
    let Listed { signature, expected, observed, count, .. } = finding;
    let marks = [
        (*count > 1, format!("{count} cases")),
        (finding.pinned, "a pinned finding is back".to_owned()),
        (finding.unstable, "unstable: it did not show a second time".to_owned()),
        (finding.confirmed_on_dotnet, "confirmed on .NET".to_owned()),
        (finding.reduced, format!("reduced to {} lines", finding.lines.unwrap_or(0))),
        (signature.starts_with("harness/"), "Sharpgate's fault, not the subject's".to_owned()),
    ];
    let marks = marks.iter().filter(|mark| mark.0).map(|mark| format!(" [{}]", mark.1));
    let mut lines = vec![
        format!("{signature}{}", String::from_iter(marks)),
        format!("  expected  {expected}"),
        format!("  observed  {observed}"),
    ];
    let line = finding.line.map(|line| format!("line {line}"));
    let place = Vec::from_iter(finding.path.iter().chain(&line).map(String::as_str));
    lines.extend((!place.is_empty()).then(|| format!("  at        {}", place.join(", "))));
    lines.extend(finding.repro.iter().map(|command| format!("  repro     {command}")));
    lines.join("\n")
}
