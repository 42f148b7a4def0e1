//! The findings as SARIF 2.1.0.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sharpgate_support::sha256_hex;

use super::content::Finding;
use super::overview::{Gate, Overview};
use crate::check::sarif::{artifact, document, tool};
use crate::output::escape_controls;

pub(super) fn log(overview: &Overview) -> String {
    let findings = || {
        let gates = overview.gates.iter();
        gates.flat_map(|gate| gate.content.findings.iter().map(move |it| (gate, it)))
    };
    let rules = BTreeSet::from_iter(findings().map(|(_, it)| &it.rule));
    let notification = |reason: &String| json!({ "level": "error", "message": message(reason) });
    escape_controls(&document(&json!({
        "tool": tool(rules.iter().map(|id| json!({ "id": id })).collect()),
        "invocations": [{
            // Or else a log without results would say that all is well.
            "executionSuccessful": overview.is_conclusive,
            "toolExecutionNotifications": Vec::from_iter(overview.reasons.iter().map(notification)),
        }],
        "results": Vec::from_iter(findings().map(|(gate, it)| result(gate, it))),
        "properties": { "mayShip": overview.may_ship, "commit": overview.commit },
    })))
}

fn result(gate: &Gate, finding: &Finding) -> Value {
    let Finding { rule, title, file, line, facts, command, .. } = finding;
    let mut lines = vec![title.clone(), finding.message.clone()];
    lines.extend(facts.iter().map(|(label, text)| format!("{label}: {text}")));
    lines.extend(gate.caveat());
    lines.retain(|line| !line.is_empty());
    // Code scanning refuses a result without a place, so the evidence stands in for one.
    let file = file.clone().unwrap_or_else(|| format!("{}.json", gate.name));
    let mut place = json!({ "artifactLocation": artifact(&file) });
    if let Some(line @ 1..) = line {
        place["region"] = json!({ "startLine": line });
    }
    let identity = sha256_hex(json!([gate.name, rule, title, file]).to_string());
    json!({
        "ruleId": rule,
        "level": if gate.is_required { "error" } else { "warning" },
        "message": message(&lines.join("\n")),
        "locations": [{ "physicalLocation": place }],
        "partialFingerprints": { "finding/v1": identity },
        "properties": { "gate": gate.name, "standing": gate.standing, "command": command },
    })
}

/// SARIF takes `{0}` for a placeholder, and `[text](target)` for a link.
fn message(text: &str) -> Value {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '{' | '}' => escaped.push(character),
            '[' | ']' | '\\' => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    json!({ "text": escaped })
}
