//! Every difference from the snapshot fails, and is shown readably.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::fixture::*;
use crate::project::Project;

fn line_of(project: &Project, case: &str) -> String {
    project.text_of(SNAPSHOT).lines().find(|line| line.starts_with(case)).unwrap().to_owned()
}

#[test]
fn it_is_written_in_sharpproofs_format() {
    let project = Project::with_seeds();
    assert!(project.text_of(SNAPSHOT).starts_with(
        "# SharpProof analyzer corpus snapshot schema 3\n\
         # case-id|verdict|semantic-outcome|sorted-diagnostics\n\
         # diagnostic=id@effective-severity@normalized-location@base64-invariant-message\n"
    ));
    assert_eq!(line_of(&project, "Good.baseline"), "Good.baseline|Proven|Proven|");
    let hard = line_of(&project, "Hard.baseline");
    assert!(hard.starts_with("Hard.baseline|Unknown|Unknown|SP00"), "{hard}");
    assert!(hard.contains("@Info@input.cs:5:23-5:27@"), "{hard}");
}

#[test]
fn a_changed_verdict_names_the_case_the_direction_and_the_command() {
    let project = Project::with_seeds();
    project.replace(SNAPSHOT, "Good.trivia|Proven|Proven|", "Good.trivia|Refuted|Refuted|");
    let failures = project.failures("");
    assert_eq!(failures.len(), 1);
    assert_eq!(failures[0]["cases"], serde_json::json!(["Good.trivia"]));
    let run = project.corpus("").exits(1).says("from Refuted to Proven");
    run.says("- verdict Refuted").says("+ verdict Proven").says("gates corpus --update");
}

#[test]
fn the_outcome_is_compared_apart_from_the_verdict() {
    let project = Project::with_seeds();
    project.replace(SNAPSHOT, "Good.trivia|Proven|Proven|", "Good.trivia|Proven|Suppressed|");
    project.corpus("").exits(1).says("from outcome Suppressed to Proven");
}

#[test]
fn each_part_of_a_diagnostic_is_compared_and_messages_are_decoded() {
    let project = Project::with_seeds();
    let line = line_of(&project, "Hard.baseline");
    let (before_message, _) = line.rsplit_once('@').unwrap();
    let reworded = format!("{before_message}@{}", BASE64_STANDARD.encode("An older wording"));
    let silenced = "Hard.baseline|Unknown|Unknown|".to_owned();
    for (changed, shown) in [
        (reworded, ": An older wording"),
        (line.replace("@Info@", "@Error@"), " Error input.cs"),
        (line.replace(":5:23-", ":5:22-"), "input.cs:5:22-"),
        (line.replace("SP00", "SP99"), "- SP99"),
        (silenced, "+ SP00"),
    ] {
        project.replace(SNAPSHOT, &line, &changed);
        project.corpus("").exits(1).says("still Unknown, with other diagnostics").says(shown);
        project.replace(SNAPSHOT, &changed, &line);
    }
}

#[test]
fn a_missing_line_and_an_unused_line_both_fail() {
    let project = Project::with_seeds();
    let recorded = project.text_of(SNAPSHOT);
    project.replace(SNAPSHOT, "Good.trivia|", "Good.trivial|");
    let failures = project.failures("");
    let seen =
        Vec::from_iter(failures.iter().map(|it| (text(&it["message"]), text(&it["cases"][0]))));
    assert_eq!(
        seen,
        [
            ("1 case unlike the snapshot: gone", "Good.trivial"),
            ("1 case unlike the snapshot: new", "Good.trivia")
        ]
    );
    project.corpus("--update").exits(0);
    assert_eq!(project.text_of(SNAPSHOT), recorded);
}

#[test]
fn the_answer_does_not_depend_on_workers_or_on_the_working_directory() {
    let project = Project::with_seeds();
    let alone = project.corpus("--format json --jobs 1").exits(0);
    let mut nested = project.command(&["corpus", "--format", "json", "--jobs", "7"]);
    assert_eq!(alone, nested.current_dir(project.path("corpus/seeds")).output().unwrap().into());
}
