//! The scripts of `workflows/`, copied into a small project.

use std::path::Path;
use std::process::Command;

use crate::determinism::MANIFEST;
use crate::project::{Project, Run};

const QUALIFICATION: &str = "target/gates/qualify.json";
const SUMMARY: &str = "target/gates/summary.md";

fn with_workflows(project: &Project) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../workflows");
    for name in ["common.sh", "parts.sh", "nightly", "release"] {
        project.write(&format!("workflows/{name}"), std::fs::read(folder.join(name)).unwrap());
    }
    project.write(".gitignore", "target").commit_folder("");
}

/// No setting of a workflow that is running these tests reaches the script.
fn workflow(project: &Project, arguments: &str, settings: &[(&str, &str)]) -> Run {
    let mut command = Command::new("bash");
    command
        .args(format!("workflows/{arguments}").split(' '))
        .current_dir(project.path(""))
        .env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", project.path("target"));
    command.env("GATES", env!("CARGO_BIN_EXE_gates")).envs(settings.iter().copied());
    command.output().unwrap().into()
}

#[test]
fn a_release_is_qualified_only_on_a_clean_commit_and_if_every_part_passed() {
    let project = Project::with_seeds();
    with_workflows(project.write("gates.toml", "[qualify]\ngates = ['corpus']"));
    workflow(&project, "release corpus", &[]).exits(0).says("passed qualify\nfinished, 0 failed");
    assert_eq!(project.json_of(QUALIFICATION)["status"], "passed");
    assert!(project.text_of(SUMMARY).contains("may ship"));

    project.write("new.txt", "");
    workflow(&project, "release corpus", &[]).exits(2).says("new.txt");
    assert!(!project.path(QUALIFICATION).exists() && !project.path(SUMMARY).exists());

    project.write(MANIFEST, "").commit_folder("");
    workflow(&project, "release qualify", &[]).exits(1).says("stale    corpus");
    workflow(&project, "release determinism corpus", &[])
        .exits(1)
        .says("FAILED determinism-converge, with status 2\npassed corpus\nnot qualified");
    assert!(!project.path(QUALIFICATION).exists());
    let summary = project.text_of(SUMMARY);
    assert!(summary.contains("may not ship") && summary.contains("workflow: determinism-run, "));
}

#[test]
fn a_night_hands_on_its_shard_and_merges_each_gate_by_itself() {
    let project = Project::new();
    with_workflows(&project);
    let echo = ("GATES", "/bin/echo");
    let run = workflow(&project, "nightly campaigns mutations", &[echo, ("NIGHTLY_SHARD", "2/3")]);
    let run = run.exits(0);
    let sharded = |start: &str| {
        run.stdout.lines().any(|line| line.starts_with(start) && line.contains(" --shard 2/3 "))
    };
    assert!(sharded("mutations --expected-commit "));
    for mode in sharpgate_oracles::fuzz::MODES {
        assert!(sharded(&format!("fuzz --mode {} ", mode.name())), "{}", mode.name());
    }

    project.write("from/a b/fuzz-differential-shard-1-of-1.json", "");
    workflow(&project, "nightly merge", &[echo, ("NIGHTLY_SHARDS_FROM", "from")])
        .exits(1)
        .says("/from/a b/fuzz-differential-shard-1-of-1.json\n")
        .says("passed merge-differential\nFAILED merge-differential-no-z3")
        .says("from holds no shard of mutations");
    workflow(&project, "nightly merge", &[]).exits(2).says("NIGHTLY_SHARDS_FROM");
    workflow(&project, "nightly other", &[]).exits(2).says("no part named 'other'");
}

#[test]
fn a_night_fails_if_its_report_cannot_be_made_and_not_for_what_that_says() {
    let project = Project::with_seeds();
    with_workflows(&project);
    workflow(&project, "nightly corpus", &[]).exits(0).says("may not ship").says("/summary.md\n");
    workflow(project.write("gates.toml", "?"), "nightly corpus", &[])
        .exits(1)
        .says("FAILED report, with status 2\nfinished, 2 failed");
}

#[test]
fn a_night_needs_a_hundred_rules_of_the_sdk_to_fire() {
    let project = Project::new();
    with_workflows(&project);
    let fake = project.path("fake");
    let script = r#"#!/bin/sh
        for out; do :; done
        [ "$1" = setup ] || { cp report.json "$out/metamorph.json"; exit 1; }"#;
    project.write("fake", script);
    sharpgate_support::set_executable(&fake).unwrap();
    for (rules, faults, code) in [(101, 0, 0), (100, 0, 1), (101, 1, 1)] {
        let report = serde_json::json!({
            "rules": rules, "rules_never_fired": ["CA1000"],
            "not_compiling": [], "not_parsed": [], "rewrite_faults": vec![0; faults],
        });
        project.write("report.json", report.to_string());
        let run = workflow(&project, "nightly analyzers", &[("GATES", fake.to_str().unwrap())]);
        run.exits(code).says(&format!("{} rules fired", rules - 1));
    }
}
