//! `gates performance`. Only figures that no clock can sway are asserted, and waits that are sure
//! to pass a limit.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::planted::library;
use crate::project::{Project, Run};

const LIMITS: &str = "ratchets/performance.toml";
const STARTER: &str = include_str!("../../starter/performance.toml");
const SHORTEST: &str = "warmups = 0\nsamples = 2\nedits = 1";

static COSTLY: LazyLock<PathBuf> =
    LazyLock::new(|| library("Costly", include_str!("../../../examples/costly/Analyzers.cs")));

fn project(subject: &str) -> Project {
    let project = Project::new();
    project.write("gates.toml", format!("[subject]\n{subject}"));
    project.write(LIMITS, STARTER.replace("warmups = 1\nsamples = 4\nedits = 8", SHORTEST));
    project
}

fn analyzer(rule: &str) -> Project {
    // The compiler loads an analyzer only from a file that has its assembly's name.
    let dll = "é & Co/Costly.dll";
    let project = project(&format!("kind = 'analyzer'\nanalyzers = ['{dll}']\nrules = ['{rule}']"));
    project.write(dll, std::fs::read(&*COSTLY).unwrap());
    project
}

fn performance(project: &Project, arguments: &str) -> Run {
    let line = format!("performance --format json {arguments}");
    project.with_dotnet(&Vec::from_iter(line.split_whitespace()))
}

#[track_caller]
fn figure(run: &Run, name: &str) -> Value {
    let figures = run.json()["figures"].as_array().cloned().unwrap_or_default();
    figures
        .into_iter()
        .find(|it| it["name"] == name)
        .unwrap_or_else(|| panic!("no {name}: {run:?}"))
}

#[test]
fn any_other_release_protocol_and_any_bad_limit_is_refused_at_its_line() {
    let project = project("");
    let edits = [
        ("warmups = 5", "warmups = 4", "performance.toml:4: the release protocol is 5 warmups"),
        ("samples = 30", "samples = 32", "the release protocol"),
        ("edits = 200", "edits = 20", "the release protocol"),
        ("samples = 4", "samples = 3", "performance.toml:9: the smoke protocol"),
        ("= 1.10", "= nan", "performance.toml:16: NaN is no limit"),
        ("= 1.10", "= '1.10'", "performance.toml:16: a limit is a number"),
        ("= 1.10", "=\u{a0}1.10", "the line has a no-break space"),
        ("edit-ms = 250", "", "missing field `edit-ms`"),
    ];
    for (old, new, message) in edits {
        project.write(LIMITS, STARTER.replace(old, new));
        performance(&project, "--smoke --only edits").says(message).exits(2);
    }
    performance(project.remove(LIMITS), "").exits(2).says("there is no ratchets/performance.toml");
    assert_eq!(project.json_of("target/gates/performance.json")["finished"], false);
    performance(project.remove("gates.toml"), "").exits(2);
    assert!(project.text_of("target/gates/performance.json").contains("no gates.toml"));
}

#[test]
fn an_analyzer_that_keeps_compilations_is_caught() {
    let run = performance(&analyzer("LEAKY"), "--smoke --only memory");
    let reachable = figure(&run, "released-reachable");
    assert_eq!(
        (&reachable["value"], &reachable["holds"]),
        (&json!(40.0), &json!(false)),
        "the leak"
    );
    run.exits(1);
}

#[test]
fn a_slow_analyzer_is_caught_at_an_edit() {
    let run = performance(&analyzer("SLOW"), "--smoke --only edits").exits(1);
    for name in ["edit-p95-ms", "edit-ms"] {
        assert!(figure(&run, name)["value"].as_f64() >= Some(600.0), "{name} misses the wait");
    }
}

#[test]
fn a_slow_analyzer_is_caught_running_on_after_it_is_canceled() {
    // In a cold host, the first request to stop may come before the wait has begun.
    let run = performance(analyzer("SLOW").write(LIMITS, STARTER), "--smoke --only cancel");
    assert_eq!(figure(&run, "cancel-p95-ms")["holds"], false, "the wait is not counted");
}

#[test]
#[ignore = "nightly: 120 compilations of 1,000 lines"]
fn a_large_cache_is_caught_although_it_ends_with_its_compilation() {
    let run = performance(&analyzer("GREEDY"), "--smoke --only memory");
    assert_eq!(
        figure(&run, "held-memory-increase-mib")["holds"],
        false,
        "the cache is not counted"
    );
    assert_eq!(figure(&run, "released-reachable")["value"], 0.0);
}

#[test]
fn the_verifier_can_be_canceled_and_a_smoke_run_is_no_evidence() {
    let project = project("\n[qualify]\ngates = ['performance']");
    let generous = project.text_of(LIMITS).replace("= 250", "= 50000").replace("= 1000", "= 50000");
    project.write(LIMITS, generous).commit_folder("");
    let run = performance(&project, "--smoke --only cancel").exits(0);
    assert_eq!(figure(&run, "forced-termination-ms")["holds"], true);
    assert_eq!(run.json()["qualifies"], false, "a smoke run qualifies");
    project.gates(&["qualify"]).exits(1).says("missing  performance");
}

#[test]
#[ignore = "nightly: 45 analyses of 1,000 lines, and ten builds"]
fn the_verifier_keeps_nothing_and_both_kinds_of_subject_take_part_in_a_build() {
    let verifier = performance(&project(""), "--smoke --only memory,build");
    assert_eq!(figure(&verifier, "released-reachable")["value"], 0.0, "what the verifier keeps");
    let frugal = performance(&analyzer("FRUGAL"), "--smoke --only memory,build");
    assert_eq!(figure(&frugal, "released-reachable")["value"], 0.0);
    for run in [verifier, frugal] {
        assert_eq!(run.json()["raw"]["memory"]["held"]["reachable"], 40, "the probe is blind");
        let build = &run.json()["raw"]["build"];
        let pairs = build["samples"]["pairs"].as_array().unwrap();
        assert_eq!(Vec::from_iter(pairs.iter().map(|it| &it["first"])), ["baseline", "subject"]);
        assert_eq!(build["sdk"]["resolved_version"], crate::planted::SDK.version);
    }
}
