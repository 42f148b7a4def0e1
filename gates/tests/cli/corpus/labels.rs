//! Labels and expected verdicts, and the way from an empty folder to a passing gate.

use super::fixture::*;
use crate::project::Project;

/// Does what each failure recommends until the gate passes, and returns the commands.
fn follow_advice(project: &Project) -> Vec<String> {
    let mut advice = Vec::new();
    while project.corpus("").code != Some(0) {
        let next = text(&project.failures("")[0]["next"]).replace("WHY", "tested");
        project.corpus(next.strip_prefix("gates corpus").unwrap()).exits(0);
        advice.push(next);
        assert!(advice.len() < 5, "{advice:?}");
    }
    advice
}

#[test]
fn the_advice_leads_from_an_empty_folder_to_a_passing_gate() {
    let project = Project::new();
    project.corpus("").exits(2).says("gates init");
    assert!(!project.path("target").exists());
    project.write("gates.toml", "").corpus("").exits(2).says("corpus/seeds is not a folder");
    project.write("corpus/seeds/notes.txt", "").corpus("").exits(2).says("holds no .cs file");
    project.write_seed("First", REFUTED);
    assert_eq!(
        follow_advice(&project),
        [
            "gates corpus label First --verdict Refuted --support Supported --reason tested \
             --suite seeds",
            "gates corpus --update"
        ]
    );
    let json = project.corpus("--format json").exits(0).json();
    assert_eq!(json["status"], "passed");
    assert_eq!(json["failures"], serde_json::json!([]));
    assert_eq!(json["cases"]["real"], 0);
    let forms = json["cases"]["synthetic"].as_u64().unwrap() as usize;
    assert_eq!(forms + json["suites"][0]["inapplicable"].as_array().unwrap().len(), 10);
    assert_eq!(project.text_of(SNAPSHOT).lines().count(), 3 + forms);
}

#[test]
fn a_new_unsupported_seed_takes_a_label_and_a_reason_to_loosen() {
    let project = Project::with_seeds();
    let advice = follow_advice(project.write_seed("Harder", UNKNOWN));
    assert!(advice[0].contains("Harder --verdict Unknown --support IntentionallyUnsupported"));
    assert_eq!(advice[1..], ["gates corpus loosen --reason tested"]);
}

#[test]
fn a_supported_case_may_not_be_unknown() {
    let project = Project::with_seeds();
    project.write_seed("Good", UNKNOWN);
    let failure = &project.failures("")[0];
    assert_eq!(failure["rule"], "supported-unknown");
    assert_eq!(failure["cases"][0], "Good.baseline");
    assert!(text(&failure["message"]).contains("expected Proven to Unknown"));
    assert_eq!(project.broken_rules("loosen --reason tested"), ["supported-unknown"]);

    project.label("Good --verdict Unknown").exits(2).says("must be Proven or Refuted");
    project.label("Hard --support Supported").exits(2).says("must be Proven or Refuted");
    project.replace(LABELS, "Proven", "Unknown");
    assert_eq!(project.broken_rules("loosen --reason tested"), ["supported-unknown"]);
}

#[test]
fn only_label_changes_an_expected_verdict_and_it_keeps_the_reason() {
    let project = Project::with_seeds();
    let before = project.write_seed("Good", REFUTED).stored_files();
    project.corpus("").exits(1).says("from the expected Proven to Refuted").says("Good.baseline");
    assert_eq!(project.broken_rules("--update"), ["expected-verdict"]);
    assert_eq!(project.broken_rules("loosen --reason tested"), ["expected-verdict"]);
    assert_eq!(project.stored_files(), before);

    let label = ["corpus", "label", "Good.baseline", "--verdict", "refuted", "--reason", "a \"b\""];
    project.gates(&label).exits(0).says("Next: gates corpus --update");
    let decision = &project.json_of(DECISIONS)["decisions"][2];
    assert_eq!(decision["reason"], "a \"b\"");
    assert_eq!(decision["changes"][0], "Good: Proven, Supported -> Refuted, Supported");
    assert_eq!(project.broken_rules(""), ["snapshot"]);
    project.corpus("--update").exits(0);
    project.corpus("").exits(0);
}

#[test]
fn a_case_that_becomes_decided_fails_until_it_is_labelled_and_is_then_supported() {
    let project = Project::with_seeds();
    assert_eq!(project.write_seed("Hard", REFUTED).broken_rules("--update"), ["expected-verdict"]);
    project.label("Hard --verdict Refuted").exits(0);
    assert_eq!(project.json_of(LABELS)["labels"]["Hard"]["support"], "Supported");
}

#[test]
fn a_bad_request_labels_nothing() {
    let project = Project::with_seeds();
    let before = project.write_seed("New", PROVEN).stored_files();
    project.label("Good Nope --verdict Refuted").exits(2).says("no seed or real method \"Nope\"");
    project.label("Good.trivia --verdict Refuted").exits(2).says("without its form");
    project.label("Good New --support IntentionallyUnsupported").exits(2).says("New: it has no");
    project.label("Good").exits(2);
    project.corpus("label Good --verdict Refuted").exits(2);
    for reason in [" ", "WHY"] {
        let label = ["corpus", "label", "Good", "--verdict", "Refuted", "--reason", reason];
        project.gates(&label).exits(2).says("say why");
    }
    assert_eq!(project.stored_files(), before);
}

#[test]
fn a_seed_without_a_claim_is_silent_and_not_proven() {
    let project = Project::with_seeds();
    project.write("corpus/seeds/Good.cs", "class Plain { int One() => 1; }");
    project.corpus("").exits(1).says("expected Proven to SilentUnknown").says("no claim");
    project.label("Good --verdict SilentUnknown --support IntentionallyUnsupported").exits(0);
    project.corpus("--update").exits(1).says("new bucket silent-unclassified");
}

#[test]
fn an_awkward_seed_name_is_kept_in_ids_and_quoted_in_commands() {
    let project = Project::with_seeds();
    project.write("corpus/seeds/deep/it's é.v2.CS", seed(PROVEN));
    project.corpus("").exits(1).says(r"gates corpus label 'it'\''s é.v2' --verdict Proven");
    project.gates(&["corpus", "label", "it's é.v2", "--verdict=Proven", "--reason=x"]).exits(0);
    project.corpus("--update").exits(0);
    project.corpus("").exits(0);
    assert!(project.text_of(SNAPSHOT).contains("\nit's é.v2.baseline|Proven|Proven|\n"));
}
