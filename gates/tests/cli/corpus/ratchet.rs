//! Floors and caps.

use serde_json::{Value, json};

use super::fixture::*;
use crate::project::Project;

fn shift(number: &mut Value, by: i64) {
    *number = json!(number.as_i64().unwrap() + by);
}

fn bucket(ratchet: &mut Value) -> &mut Value {
    ratchet["maximumByReason"].as_object_mut().unwrap().values_mut().next().unwrap()
}

type Edit = fn(&mut Value);

#[test]
fn each_floor_and_cap_fails_by_one_and_an_update_cannot_loosen_it() {
    let project = Project::with_seeds();
    let tight = project.text_of(RATCHET);
    let breaches: [(Edit, &str); 5] = [
        (|it| shift(&mut it["minimumSupportedCases"], 1), "floor minimumSupportedCases"),
        (|it| shift(&mut it["minimumSupportedOpenSourceMethods"], 1), "OpenSourceMethods of 1"),
        (|it| shift(&mut it["maximumTotalUnknown"], -1), "cap maximumTotalUnknown"),
        (|it| shift(bucket(it), -1), "above its cap"),
        (|it| it["maximumByReason"] = json!({}), "in the new bucket SP00"),
    ];
    for (edit, words) in breaches {
        let before = project.write(RATCHET, &tight).edit_json(RATCHET, edit).stored_files();
        project.corpus("").exits(1).says(words).says("gates corpus loosen --reason");
        assert_eq!(project.broken_rules("--update"), ["ratchet"]);
        assert_eq!(project.stored_files(), before);
    }
}

#[test]
fn an_update_takes_up_slack() {
    let project = Project::with_seeds();
    let tight = project.text_of(RATCHET);
    project.edit_json(RATCHET, |ratchet| {
        shift(&mut ratchet["minimumSupportedCases"], -1);
        shift(&mut ratchet["maximumTotalUnknown"], 5);
        shift(bucket(ratchet), 5);
    });
    project.corpus("").exits(0);
    project.edit_json(RATCHET, |ratchet| ratchet["maximumByReason"]["SP9999"] = json!(1));
    project.corpus("").exits(1).says("bucket SP9999 has a cap, but no longer occurs");
    project.corpus("--update").exits(0);
    assert_eq!(project.text_of(RATCHET), tight);
}

#[test]
fn giving_up_a_case_names_it_and_takes_a_recorded_reason() {
    let project = Project::with_seeds();
    let supported = project.json_of(RATCHET)["minimumSupportedCases"].clone();
    project.write_seed("Good", UNKNOWN);
    project.label("Good --verdict Unknown --support IntentionallyUnsupported").exits(0);
    let failures = project.failures("--update");
    assert_eq!(failures.len(), 3, "the floor, the total and the bucket");
    for failure in failures {
        let cases = failure["cases"].as_array().unwrap();
        assert!(
            cases.contains(&json!("Good.baseline")) && !cases.contains(&json!("Hard.baseline"))
        );
    }
    project.corpus("loosen").exits(2);
    project.corpus("loosen --reason regrettable").exits(0);
    project.corpus("").exits(0);
    let decision = &project.json_of(DECISIONS)["decisions"][3];
    assert_eq!(decision["reason"], "regrettable");
    assert_eq!(decision["changes"][0], format!("minimumSupportedCases: {supported} -> 0"));
}

#[test]
fn deleting_a_seed_or_the_ratchet_is_no_way_round_it() {
    let project = Project::with_seeds();
    project.remove("corpus/seeds/Good.cs");
    assert_eq!(project.broken_rules(""), ["ratchet", "unused-label", "snapshot"]);
    assert_eq!(project.broken_rules("--update"), ["ratchet"]);
    project.remove(RATCHET).corpus("--update").exits(2).says(RATCHET).says("gates corpus loosen");
    project.corpus("loosen --reason retired").exits(0);
    assert!(!project.text_of(LABELS).contains("Good"));
    project.corpus("").exits(0);
}

#[test]
fn only_distinct_variants_of_supported_seeds_meet_the_floor() {
    let project = Project::with_seeds();
    let supported = project.json_of(RATCHET)["minimumSupportedCases"].as_u64().unwrap();
    let config = |floor| format!("[corpus.seeds]\nminimum-variants = {floor}\n");
    project.write("gates.toml", config(supported)).corpus("").exits(0);
    project.write("gates.toml", config(supported + 1)).corpus("").exits(1).says("minimum-variants");
    project.write_seed("Copy", PROVEN).label("Copy --verdict Proven").exits(0);
    assert_eq!(project.broken_rules("loosen --reason tested"), ["floor"]);
}
