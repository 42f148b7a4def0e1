//! `--update` writes everything or nothing.

use super::fixture::*;
use crate::project::Project;

const JOURNAL: &str = "corpus/update-in-progress.json";

/// An update would change both the snapshot and the ratchet.
fn outdated() -> Project {
    let project = Project::with_seeds();
    project.write_seed("More", REFUTED).label("More --verdict Refuted").exits(0);
    project
}

#[test]
fn a_check_writes_nothing_and_an_update_only_what_changed() {
    let project = outdated();
    let before = project.stored_files();
    project.corpus("").exits(1);
    assert_eq!(project.stored_files(), before);
    let written = || project.corpus("--update --format json").exits(0).json()["written"].clone();
    assert_eq!(written(), serde_json::json!([SNAPSHOT, RATCHET]));
    assert_eq!(written(), serde_json::json!([]));
    assert!(project.stored_files().keys().eq(before.keys()));
    let snapshot = project.text_of(SNAPSHOT);
    let others = snapshot.split_inclusive('\n').filter(|line| !line.starts_with("More."));
    assert_eq!(String::from_iter(others).as_bytes(), before[SNAPSHOT]);
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let project = outdated();
    let before = project.write(&format!("{RATCHET}.staged/obstacle"), "").stored_files();
    project.corpus("--update").exits(3).says("Nothing was changed");
    assert_eq!(project.stored_files(), before);
}

#[test]
fn an_update_cut_short_is_void_before_its_switch_and_finished_after_it() {
    let project = outdated();
    let old = project.stored_files();
    project.corpus("--update").exits(0);
    let new = project.stored_files();
    for path in [SNAPSHOT, RATCHET] {
        project.write(path, &old[path]).write(&format!("{path}.staged"), &new[path]);
    }
    assert_eq!(project.broken_rules(""), ["snapshot"]);

    let files =
        r#"[{"suite": "seeds", "part": "snapshot"}, {"suite": "seeds", "part": "ratchet"}]"#;
    project.write(JOURNAL, format!(r#"{{"schemaVersion": 1, "files": {files}}}"#));
    project.write(SNAPSHOT, &new[SNAPSHOT]).remove(&format!("{SNAPSHOT}.staged"));
    project.corpus("").exits(0).says("Finishing an update");
    assert_eq!(project.stored_files(), new);
}

#[test]
fn trouble_in_one_suite_stops_the_update_of_all_and_a_narrower_run_leaves_it_alone() {
    let project = outdated();
    let config = real_config("path = 'library'").replace("enabled = false", "");
    project.write("gates.toml", config).write_library("library").corpus("import").exits(0);
    let before = project.replace(MANIFEST, "\"Proven\"", "\"Refuted\"").stored_files();
    assert_eq!(project.broken_rules("--update"), ["expected-verdict"]);
    project.remove("library").corpus("--update").exits(2).says("source `own`: library");
    assert_eq!(project.stored_files(), before);

    project.corpus("--update --suite seeds").exits(0);
    let changed = project.stored_files().into_iter().filter(|(path, it)| before[path] != *it);
    assert_eq!(Vec::from_iter(changed.map(|it| it.0)), [SNAPSHOT, RATCHET]);
}

#[test]
fn labels_given_at_the_same_time_are_all_kept() {
    let project = Project::new();
    project.write("gates.toml", "");
    let names = ["A", "B", "C", "D", "E", "F"];
    for name in names {
        project.write_seed(name, PROVEN);
    }
    std::thread::scope(|scope| {
        for name in names {
            let project = &project;
            scope.spawn(move || project.label(&format!("{name} --verdict Proven")).exits(0));
        }
    });
    assert!(project.json_of(LABELS)["labels"].as_object().unwrap().keys().eq(names));
}

#[test]
fn an_update_leaves_alone_what_differs_only_by_the_line_ends_of_a_checkout() {
    let project = Project::with_seeds();
    project.write(crate::determinism::MANIFEST, "[scenarios.a]\neach-file = 'corpus/seeds'");
    project.determinism("record").exits(0);
    for path in project.stored_files().keys() {
        project.write(path, project.text_of(path).replace('\n', "\r\n"));
    }
    let checked_out = project.stored_files();
    project.corpus("--update").exits(0);
    project.determinism("record").exits(0);
    assert_eq!(project.stored_files(), checked_out);
}
