//! `--stats`, for people and for scripts.

use serde_json::{Value, json};
use sharpgate_verifier::Statistics;

/// The text names the most common blockers, and the JSON all of them.
const SHOWN_BLOCKERS: usize = 12;

pub(super) fn json(counts: &Statistics) -> Value {
    let blockers = counts.unknown_by_blocker.iter();
    json!({
        "unknown_by_blocker": Vec::from_iter(blockers.map(|(what, count)| json!({ "blocker": what, "claims": count }))),
        "proofs_by_aid": counts.proofs_by_aid,
        "points": counts.points,
        "points_with_intervals": counts.points_with_intervals,
        "points_with_octagons": counts.points_with_octagons,
        "points_with_polyhedra": counts.points_with_polyhedra,
        "facts_over_three_variables": counts.facts_over_three_variables,
        "additions": counts.additions,
        "additions_without_wrap": counts.additions_without_wrap,
    })
}

pub(super) fn text(counts: &Statistics) -> String {
    let row = |count: u64, what: &str| format!("{count:>8}  {what}");
    let mut lines = vec!["Unknown claims, by what blocks them:".to_owned()];
    let blockers = counts.unknown_by_blocker.iter().take(SHOWN_BLOCKERS);
    lines.extend(blockers.map(|(what, count)| row(*count, what)));
    lines.push("Proofs that needed an invariant or a contract:".to_owned());
    let aids = counts.proofs_by_aid.iter();
    lines.extend(aids.map(|(aid, count)| row(*count, &format!("{aid:?}").to_lowercase())));
    lines.push(format!("Of {} program points, those with a fact from:", counts.points));
    for (count, domain) in [
        (counts.points_with_intervals, "intervals"),
        (counts.points_with_octagons, "octagons"),
        (counts.points_with_polyhedra, "polyhedra"),
    ] {
        let note = if count == 0 { ", which are inert on this code" } else { "" };
        lines.push(row(count, &format!("{domain}{note}")));
    }
    lines
        .push(format!("Facts over three or more variables: {}", counts.facts_over_three_variables));
    let (proven, all) = (counts.additions_without_wrap, counts.additions);
    lines.push(format!("Additions proven not to wrap: {proven} of {all}"));
    lines.join("\n")
}
