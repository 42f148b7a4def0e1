//! The Markdown summary. All that comes from evidence is in code spans and blocks, where it cannot
//! be a link, a mention or HTML.

use super::content::Finding;
use super::overview::{Gate, Overview};
use crate::markdown::{block, cell, code};
use crate::output::printable;
use crate::qualify::Standing;
use crate::wording::count;

pub(super) const HEADING: &str = "## Sharpgate: ";

// These keep it well below the 1 MiB that GitHub allows a step's summary.
const MOST_FINDINGS: usize = 20;
const MOST_LINES: usize = 30;
const MOST_CHARACTERS: usize = 300;

pub(super) fn markdown(overview: &Overview) -> String {
    let mut parts = vec![format!("{HEADING}{}", overview.headline)];
    parts.extend(overview.commit.iter().map(|commit| format!("Commit {}", code(commit))));
    let reasons = overview.reasons.iter().map(|reason| format!("- {}\n", code(&cut(reason))));
    parts.push(reasons.collect());
    if !overview.gates.is_empty() {
        let head = "| Gate | Standing | Findings | Evidence |\n|---|---|---|---|\n".to_owned();
        parts.push(head + &String::from_iter(overview.gates.iter().map(row)));
    }
    let gates = overview.gates.iter();
    let mut findings =
        gates.flat_map(|gate| gate.content.findings.iter().map(move |it| (gate, it)));
    parts.extend(findings.by_ref().take(MOST_FINDINGS).flat_map(|(gate, it)| finding(gate, it)));
    if let rest @ 1.. = findings.count() {
        parts.push(format!("`report.html` has {}.", count(rest, "more finding")));
    }
    let parts = parts.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty());
    printable(&(Vec::from_iter(parts).join("\n\n") + "\n"))
}

fn row(gate: &Gate) -> String {
    let Gate { name, standing, why, content, .. } = gate;
    let need = if gate.is_required { "" } else { " (not required)" };
    let stress = if *standing == Standing::Passed { "" } else { "**" };
    let findings = match content.findings.len() {
        0 if !gate.is_current => String::new(),
        number => number.to_string(),
    };
    let words = why.as_ref().filter(|_| !gate.is_current).unwrap_or(&content.extent);
    let (name, words) = (cell(name), cell(&cut(words)));
    format!("| {name}{need} | {stress}{standing}{stress} | {findings} | {words} |\n")
}

fn finding(gate: &Gate, finding: &Finding) -> Vec<String> {
    let Finding { title, message, file, line, facts, diff, listing, command, .. } = finding;
    let line = line.map(|it| format!(":{it}")).unwrap_or_default();
    let known = [
        ("Evidence", gate.caveat()),
        ("In", file.as_ref().map(|file| format!("{file}{line}"))),
        ("Message", Some(message.clone())),
    ];
    let known = known.into_iter().filter_map(|(label, text)| Some((label, text?)));
    let all = known.chain(facts.iter().cloned()).chain(command.clone().map(|it| ("Run", it)));
    let items = all
        .filter(|it| !it.1.is_empty())
        .map(|(label, text)| format!("- {label}: {}\n", code(&cut(&text))));
    let mut parts =
        vec![format!("### {}", code(&cut(&format!("{}: {title}", gate.name)))), items.collect()];
    parts.extend(diff.iter().map(|it| block("diff", &excerpt(&it.text))));
    parts.extend(listing.iter().map(|it| block("text", &excerpt(it))));
    parts
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn excerpt(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines().take(MOST_LINES).map(cut));
    if let rest @ 1.. = text.lines().count() - lines.len() {
        lines.push(format!("… and {}", count(rest, "more line")));
    }
    lines.join("\n")
}
