//! `gates repro` and `gates reduce`, on findings whose faults are gone.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use sharpgate_generators::program::GENERATOR_VERSION;

use crate::project::{Project, Run};

const FOLDER: &str = "my findings/é";

fn regressions() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/regressions")
}

/// A copy of a pinned finding, with both its files saved by `save`.
fn saved(save: impl Fn(&str) -> Vec<u8>) -> Project {
    let project = Project::new();
    for name in ["finding.json", "program.cs"] {
        let text = fs::read_to_string(regressions().join("unsigned-comparison").join(name));
        project.write(&format!("{FOLDER}/{name}"), save(&text.unwrap()));
    }
    project
}

fn repro(project: &Project) -> Run {
    project.gates(&["repro", FOLDER, "--no-dotnet", "--format", "json"])
}

#[test]
fn a_finding_that_is_gone_passes_however_it_was_saved() {
    let clean = repro(&saved(|text| text.into())).exits(0);
    assert_eq!(clean.json()["findings"], json!([]));
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(repro(&saved(|text| windows(text).into())), clean);
    let utf16 = |text: &str| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(repro(&saved(utf16)), clean);
}

#[test]
fn a_damaged_finding_is_named_and_never_passes() {
    let replaced = |old: &str, new: &str| repro(&saved(|text| text.replace(old, new).into()));
    repro(&saved(|text| text[..text.len() / 2].into())).exits(2).says("finding.json:");
    replaced("\"schema_version\": 1", "\"schema_version\": 9").exits(2).says("schema version 9");
    replaced("\"mode\": \"", "\"mode\": \"un").exits(2).says("this build has no mode");
    replaced("\"case\":", "\"case\": 1, \"case\":").exits(2).says("duplicate field");
    replaced("\"needs_dotnet\": false", "\"needs_dotnet\": true").exits(2).says("needs .NET");
    repro(&Project::new()).exits(2).says("not a finding");
}

#[test]
fn an_edited_program_is_noticed_unless_another_generator_printed_it() {
    let edited = |version: u32| {
        let version = format!("\"generator_version\": {version}");
        repro(&saved(|text| {
            let text = text.replace("\"generator_version\": 2", &version);
            text.replace("public static class", "class").into()
        }))
    };
    edited(GENERATOR_VERSION).exits(2).says("one of them was edited");
    assert_eq!(edited(GENERATOR_VERSION - 1), repro(&saved(|text| text.into())).exits(0));
}

#[test]
fn reducing_a_finding_that_is_gone_leaves_it_alone() {
    let project = saved(|text| text.into());
    let record = || fs::read(project.path(FOLDER).join("finding.json")).unwrap();
    let before = record();
    project.gates(&["reduce", FOLDER, "--no-dotnet"]).exits(0).says("No finding");
    assert_eq!(record(), before);
}

#[test]
fn a_case_without_a_false_claim_cannot_show_that_a_wrong_proof_is_gone() {
    let as_finding = |signature: &str| {
        let (project, pinned) = (Project::new(), regressions().join("swapped-counterexample"));
        let text = fs::read_to_string(pinned.join("finding.json")).unwrap();
        let text = text.replace("wrong-counterexample/", signature);
        project.write(&format!("{FOLDER}/finding.json"), text);
        project
            .write(&format!("{FOLDER}/program.cs"), fs::read(pinned.join("program.cs")).unwrap());
        repro(&project)
    };
    as_finding("wrong-counterexample/").exits(0);
    as_finding("wrong-proven/").exits(3).says("cannot tell whether it is gone");
}

#[test]
fn a_campaign_replays_the_pinned_findings_of_its_mode() {
    let (project, folder) = (Project::new(), regressions());
    let replayed = ["positive", "negative"].map(|mode| {
        let line = format!("fuzz --mode {mode} --seed 5 --cases 4 --size 300 --no-dotnet");
        let flags = ["--format", "json", "--regressions", folder.to_str().unwrap()];
        let run = project.gates(&Vec::from_iter(line.split(' ').chain(flags)));
        run.exits(0).json()["regressions"].as_u64().unwrap()
    });
    assert!(replayed.iter().all(|&count| count > 0), "{replayed:?}");
}

#[test]
fn one_pinned_finding_can_be_named_and_one_that_needs_dotnet_is_counted_apart() {
    let campaign = |name: &str| {
        let line =
            "fuzz --mode metamorphic --seed 5 --cases 4 --size 300 --no-dotnet --format json";
        let folder = regressions().join(name);
        let flags = ["--regressions", folder.to_str().unwrap()];
        Project::new().gates(&Vec::from_iter(line.split(' ').chain(flags))).exits(0).json()
    };
    assert_eq!(campaign("exception-made-earlier")["regressions"], 1);
    let partial = campaign("escape-after-rename");
    assert_eq!(partial["regressions"], 0);
    assert_eq!(partial["counters"]["without-dotnet/pinned-left-out"], 1);
}
