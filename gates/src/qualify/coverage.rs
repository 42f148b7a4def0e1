//! Whether a run that passed did all of its gate's work. A field that is absent counts as a gap.

use serde_json::{Value, json};
use sharpgate_generators::program::Settings;

use crate::config::Config;
use crate::error::Result;
use crate::evidence::Stored;
use crate::fuzz::pinned_count;

/// What it left out.
pub(super) fn gap(config: Option<&Config>, stored: &Stored) -> Result<Option<String>> {
    let Some(config) = config else {
        return Ok(Some("no configuration shows that it is whole".to_owned()));
    };
    let Stored { gate, result, .. } = stored;
    Ok(match gate.split_once('-').unwrap_or((gate, "")) {
        (_, rest) if rest.contains("shard-") => Some("it is one shard of a run".to_owned()),
        ("mutations" | "performance", rest) if !rest.is_empty() => {
            Some("it is not the run that qualifies a release".to_owned())
        }
        ("corpus", _) if result["action"] != "check" => {
            Some("it comes from a run that could change the snapshots".to_owned())
        }
        ("corpus", _) => selected(result, &Value::Null),
        ("determinism", _) => selected(result, &json!([])),
        ("metamorph", _) => search(result),
        ("fuzz", mode) => campaign(config, mode, result)?,
        ("mutations", _) if result["runner_sha256"].as_str() != stored.binary_sha256() => {
            Some("another build of `gates` judged its shards".to_owned())
        }
        ("mutations" | "performance", _) if result["qualifies"] == true => None,
        _ => Some("nothing shows that it is whole".to_owned()),
    })
}

fn selected(result: &Value, everything: &Value) -> Option<String> {
    (result.get("selection") != Some(everything))
        .then(|| format!("it ran only {}", result["selection"]))
}

fn search(result: &Value) -> Option<String> {
    let silent = result["rules_never_fired"].as_array().map_or(u64::MAX, |it| it.len() as u64);
    if result["selection"] != json!([]) {
        Some(format!("it was run with {}", result["selection"]))
    } else {
        (result["rules"].as_u64() <= Some(silent)).then(|| "no rule fired".to_owned())
    }
}

fn campaign(config: &Config, mode: &str, result: &Value) -> Result<Option<String>> {
    let floors = [
        ("distinct programs", &result["distinct"], config.qualify.minimum_fuzz_cases.get()),
        ("as its --size", &result["plan"]["generation"]["size"], Settings::default().size as u64),
        ("pinned findings", &result["regressions"], pinned_count(config.root(), mode)?),
    ];
    let short = floors.into_iter().find(|(_, found, floor)| found.as_u64() < Some(*floor));
    let short =
        short.map(|(what, found, floor)| format!("it had {found} {what}, and needs {floor}"));
    Ok(short.or((result["dotnet"] != true).then(|| "it ran without .NET".to_owned())))
}
