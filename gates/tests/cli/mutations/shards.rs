//! Shards qualify nothing until `gates merge` has seen every one.

use super::*;

const FIRST: &str = "out/mutations-shard-1-of-2.json";
const SECOND: &str = "out/mutations-shard-2-of-2.json";

fn run_shard(project: &Project, flags: &str, shard: &str) -> Run {
    project.mutations(&format!("{flags} --shard {shard} --out out --format json"))
}

#[test]
fn merged_shards_are_a_whole_run() {
    let project = Project::with_mutants();
    let flags = project.committed();
    let [first, second] = ["1/2", "2/2"].map(|it| run_shard(&project, &flags, it).exits(0));
    assert_eq!(column(&first.json(), "outcome"), ["a killed"]);
    assert_eq!(second.json()["qualifies"], false);
    assert!(!project.path("out/mutations.json").exists());

    project.write("out/printed", second.stdout);
    for shards in [&["merge", "out"][..], &["merge", "out/printed", FIRST]] {
        project.gates(shards).exits(0).says("3 of 3");
        let evidence = project.json_of(EVIDENCE);
        assert_eq!(column(&evidence, "outcome"), ["a killed", "b killed", "c killed"]);
        assert!(evidence["qualifies"] == true && evidence["dirty"] == false);
    }
}

#[test]
fn a_missing_repeated_altered_or_stale_shard_withdraws_the_pass() {
    let project = Project::with_mutants();
    let flags = project.committed();
    for shard in ["1/2", "2/2", "3/3"] {
        run_shard(&project, &flags, shard).exits(0);
    }
    let refuses = |shards: &[&str], code, words| {
        project.gates(&["merge", FIRST, SECOND]).exits(0);
        project.gates(&[&["merge"], shards].concat()).exits(code).says(words);
        assert_eq!(project.json_of(EVIDENCE)["status"], "incomplete");
    };
    refuses(&[FIRST], 3, "shard 2/2 is missing");
    refuses(&[FIRST, "out/absent"], 2, "out/absent");
    refuses(&["out/absent"], 2, "out/absent");
    refuses(&[FIRST, SECOND, FIRST], 2, "is shard 1/2, and");
    refuses(&["out"], 2, "is 3/3");
    project.write("out/edited", project.text_of(SECOND).replace("sums/c", "sums/a"));
    refuses(&[FIRST, "out/edited"], 2, "altered");

    project.write("out/old", project.text_of(SECOND)).write("new.txt", "");
    let flags = project.committed();
    project.gates(&["merge", FIRST, SECOND]).exits(2).says("not the expected commit");
    run_shard(&project, "--expected-commit 0000000", "1/2").exits(2);
    project.gates(&["merge", FIRST, SECOND]).exits(3).says("did not finish");
    for shard in ["1/2", "2/2"] {
        run_shard(&project, &flags, shard).exits(0);
    }
    refuses(&[FIRST, "out/old"], 2, "another commit");
}

#[test]
fn a_survivor_in_one_shard_fails_the_whole_and_cannot_be_edited_away() {
    let project = Project::with_mutants();
    let flags = project.replace(CATALOG, "c=3 a=2", "c=3").committed();
    run_shard(&project, &flags, "1/2").exits(0);
    run_shard(&project, &flags, "2/2").exits(1);
    project.gates(&["merge", "out"]).exits(1).says("survived: sums/c");
    project.replace(SECOND, "survived", "killed").replace(SECOND, "\"failed\"", "\"passed\"");
    project.gates(&["merge", "out"]).exits(2).says("altered");
}
