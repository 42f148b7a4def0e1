//! A disk that fills during an update. A limit on the size of files stands in for it.

use crate::project::Project;

/// A write past 8 blocks fails. Evidence without a result fits, and so does a ratchet.
const FULL: &str = "trap '' XFSZ && ulimit -f 8";

#[test]
fn an_update_that_runs_out_of_room_changes_nothing_and_the_next_succeeds() {
    let project = Project::with_seeds();
    let names = Vec::from_iter((0..4).map(|number| format!("{}{number}", "Long".repeat(60))));
    for name in &names {
        project.write(&format!("corpus/seeds/{name}.cs"), project.text_of("corpus/seeds/Good.cs"));
    }
    project.corpus(&format!("label {} --verdict Proven --reason tested", names.join(" "))).exits(0);
    let before = project.stored_files();

    let run = project.under(FULL, "corpus --update").exits(3);
    run.says("cannot write corpus/seeds/expected.canonical.snapshot").says("Nothing was changed");
    assert_eq!(project.stored_files(), before);
    assert_eq!(project.json_of("target/gates/corpus.json")["status"], "incomplete");
    project.corpus("--update").exits(0);
    assert!(project.text_of("corpus/seeds/expected.canonical.snapshot").contains(&names[3]));
}

#[test]
fn a_run_without_room_for_its_evidence_still_withdraws_the_earlier_pass() {
    let project = Project::with_seeds();
    project.under("trap '' XFSZ && ulimit -f 0", "corpus").exits(3).says("cannot write");
    assert!(!project.path("target/gates/corpus.json").exists(), "the earlier pass stayed");
}
