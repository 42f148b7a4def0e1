//! The report as SARIF 2.1.0: a result for each claim and each diagnostic.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};
use sharpgate_verifier::{ClaimResult, Diagnostic, Location, Outcome, Report, Severity};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn log(report: &Report, _: &super::policy::Policy) -> String {
    let claims = report.claims.iter().map(claim);
    let results = Vec::from_iter(claims.chain(report.diagnostics.iter().map(diagnostic)));
    let ids = BTreeSet::from_iter(results.iter().filter_map(|result| result["ruleId"].as_str()));
    let succeeded = !report.claims.iter().any(|claim| claim.reason.is_fatal());
    let run = json!({
        "tool": { "driver": {
            "name": "Sharpgate",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(ids.iter().map(|id| json!({ "id": id }))),
        } },
        "invocations": [{ "executionSuccessful": succeeded }],
        "columnKind": "utf16CodeUnits",
        "results": results,
    });
    format!("{:#}\n", json!({ "version": "2.1.0", "runs": [run] }))
}

fn claim(claim: &ClaimResult) -> Value {
    let mut properties = json!({ "claim": claim.id, "claimKind": claim.kind });
    // A result that is not a failure may have no other level than `none`.
    let (rule, kind, level) = match claim.outcome {
        Outcome::Proven => ("claim-proven", "pass", "none"),
        Outcome::Unknown => {
            properties["reason"] = json!(claim.reason);
            ("claim-unknown", "open", "none")
        }
        Outcome::Refuted => {
            let inputs = claim.model.iter().map(|(name, value)| (name.clone(), json!(value)));
            properties["counterexample"] = Map::from_iter(inputs).into();
            ("claim-refuted", "fail", "error")
        }
    };
    let subject = super::text::subject(claim);
    let text = format!("{:?}: {subject}. {}", claim.outcome, claim.detail);
    json!({
        "ruleId": rule,
        "kind": kind,
        "level": level,
        "message": { "text": text.trim_end() },
        "locations": [place(&claim.site)],
        "properties": properties,
    })
}

fn diagnostic(Diagnostic { id, severity, location, message }: &Diagnostic) -> Value {
    let level = match severity {
        Severity::Hidden => "none",
        Severity::Info => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    json!({
        "ruleId": id,
        "level": level,
        "message": { "text": message },
        "locations": [place(location)],
    })
}

fn place(Location { file, start, end, .. }: &Location) -> Value {
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": format!("{scheme}{}", utf8_percent_encode(file, ESCAPED)) },
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    } })
}
