//! The report as SARIF 2.1.0: a result for each claim and each diagnostic.
//!
//! It holds no time, no folder and nothing of the cache, so the same sources give the same bytes.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};
use sharpgate_verifier::{ClaimResult, Diagnostic, Location, Outcome, Premise, Severity};

use super::Checked;
use super::policy::Policy;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn log(Checked { policy, run, .. }: &Checked) -> String {
    let claims = run.report.claims.iter().map(|it| claim(it, policy));
    let results = Vec::from_iter(claims.chain(run.report.diagnostics.iter().map(diagnostic)));
    let ids = BTreeSet::from_iter(results.iter().filter_map(|result| result["ruleId"].as_str()));
    let rule = |id: &&str| json!({ "id": id, "shortDescription": { "text": description(id) } });
    let faults = run
        .fault
        .iter()
        .map(|fault| json!({ "level": "error", "message": { "text": fault.to_string() } }));
    let run = json!({
        "tool": tool(ids.iter().map(rule).collect()),
        "invocations": [{
            "executionSuccessful": run.fault.is_none(),
            "toolExecutionNotifications": Vec::from_iter(faults),
            "properties": { "runStatus": run.status, "failureReason": run.failure },
        }],
        "columnKind": "utf16CodeUnits",
        "results": results,
        "properties": { "policy": policy },
    });
    document(&run)
}

pub(crate) fn tool(rules: Vec<Value>) -> Value {
    json!({ "driver": { "name": "Sharpgate", "version": env!("CARGO_PKG_VERSION"), "rules": rules } })
}

pub(crate) fn document(run: &Value) -> String {
    format!("{:#}\n", json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] }))
}

pub(crate) fn artifact(file: &str) -> Value {
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    json!({ "uri": format!("{scheme}{}", utf8_percent_encode(file, ESCAPED)) })
}

fn claim(claim: &ClaimResult, policy: &Policy) -> Value {
    let mut properties = json!({ "claim": claim.id, "claimKind": claim.kind });
    let severity = policy.severity(claim).unwrap_or(Severity::Hidden);
    // A result that is not a failure may have no other level than `none`.
    let (rule, kind, level) = match claim.outcome {
        Outcome::Proven => {
            properties["vacuity"] = json!(claim.vacuity);
            properties["proofCore"] = claim.core.iter().flatten().map(premise).collect();
            ("claim-proven", "pass", "none")
        }
        Outcome::Unknown => {
            properties["reason"] = json!(claim.reason);
            match severity > Severity::Info {
                true => ("claim-unknown", "fail", level(severity)),
                false => ("claim-unknown", "open", "none"),
            }
        }
        Outcome::Refuted => {
            let inputs = claim.model.iter().map(|(name, value)| (name.clone(), json!(value)));
            properties["counterexample"] = Map::from_iter(inputs).into();
            ("claim-refuted", "fail", level(severity))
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
        "relatedLocations": Vec::from_iter(claim.cause.iter().map(place)),
        "partialFingerprints": { "claimId/v1": claim.stable_id },
        "properties": properties,
    })
}

fn premise(Premise { kind, what, .. }: &Premise) -> Value {
    json!({ "kind": kind, "what": what })
}

fn diagnostic(Diagnostic { id, severity, location, message }: &Diagnostic) -> Value {
    json!({
        "ruleId": id,
        "level": level(*severity),
        "message": { "text": message },
        "locations": [place(location)],
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Hidden => "none",
        Severity::Info => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    }
}

fn place(Location { file, start, end, .. }: &Location) -> Value {
    json!({ "physicalLocation": {
        "artifactLocation": artifact(file),
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    } })
}

fn description(rule: &str) -> &str {
    match rule {
        "claim-proven" => "A claim holds for every admitted input.",
        "claim-refuted" => "A run on the counterexample breaks a claim.",
        "claim-unknown" => "A claim is neither proven nor refuted.",
        "SP0002" => "Purity is not established.",
        "SP0016" => "The allowed capabilities are not established.",
        "SP0024" => "A contract is malformed.",
        "SP0025" => "The configuration is invalid.",
        "SP0027" => "A call always breaks a precondition.",
        "SP0045" => "Freedom from allocation is not established.",
        "SP0046" => "The allowed exceptions are not established.",
        "SP0047" => "Annotated code is not fully analyzed.",
        "SP0048" => "Something is assumed or trusted without proof.",
        _ if rule.starts_with("SPCF") => "A companion class is malformed.",
        _ => rule,
    }
}
