//! Evidence says what was judged, and an earlier pass never outlives a later run.

use serde_json::json;
use sharpgate_support::sha256_hex;

use super::fixture::*;
use crate::project::Project;

#[test]
fn it_is_bound_to_the_commit_the_inputs_the_binary_and_the_solver() {
    let project = Project::with_seeds();
    let commit = project.commit_folder("");
    let answer = project.corpus("--format json").exits(0).json();
    let evidence = project.json_of(EVIDENCE);
    assert_eq!([&evidence["status"], &evidence["action"]], ["passed", "check"]);
    assert_eq!((&evidence["commit"], &evidence["dirty"]), (&json!(commit), &json!(false)));
    for path in ["gates.toml", "corpus/seeds/Good.cs", SNAPSHOT, LABELS, RATCHET, ALLOWANCES] {
        assert_eq!(evidence["inputs"][path], sha256_hex(project.text_of(path)), "{path}");
    }
    let binary = std::fs::read(env!("CARGO_BIN_EXE_gates")).unwrap();
    assert_eq!(evidence["binary"]["sha256"], sha256_hex(binary));
    project.gates(&["--version"]).says(text(&evidence["subject"]["versions"]["z3"]));
    assert_eq!(evidence["cases"], answer["cases"]);
    assert_eq!(evidence["replays"]["repeated"], json!({ "synthetic": 2, "real": 0 }));
}

#[test]
fn it_says_when_the_tree_is_not_the_commit() {
    let project = Project::with_seeds();
    let state = || {
        project.corpus("--out out").exits(0);
        let evidence = project.json_of("out/corpus.json");
        (evidence["dirty"].clone(), evidence["changed"].clone())
    };
    assert_eq!(state(), (json!(true), json!([])), "there is no commit");
    project.remove("out").write(".gitignore", "Good.cs").commit_folder("");
    assert_eq!(state(), (json!(true), json!(["corpus/seeds/Good.cs"])));
    project.remove("out").write(".gitignore", "").commit_folder("");
    assert_eq!(state(), (json!(false), json!([])));
    project.write("gates.toml", "# edited").write("new.txt", "");
    assert_eq!(state(), (json!(true), json!(["gates.toml", "new.txt"])));
}

#[test]
fn a_run_that_fails_in_any_way_withdraws_the_earlier_pass() {
    let project = Project::with_seeds();
    type Plant = fn(&Project) -> &Project;
    let faults: [(Plant, _, _); 4] = [
        (|it| it.write("gates.toml", "oops"), 2, "incomplete"),
        (|it| it.remove("gates.toml"), 2, "incomplete"),
        (|it| it.write_seed("Good", "return"), 2, "incomplete"),
        (|it| it.write_seed("Good", REFUTED), 1, "failed"),
    ];
    for (plant, code, status) in faults {
        project.write("gates.toml", "").write_seed("Good", PROVEN).corpus("").exits(0);
        let passed = project.json_of(EVIDENCE);
        let answer = plant(&project).corpus("--format json").exits(code).json();
        let evidence = project.json_of(EVIDENCE);
        assert_eq!([&answer["status"], &evidence["status"]], [status, status]);
        assert_eq!(evidence["finished"], code == 1);
        assert_ne!(evidence["attempt"], passed["attempt"]);
    }
}

#[test]
fn a_run_that_cannot_leave_evidence_does_not_pass() {
    Project::with_seeds().corpus("--out gates.toml").exits(3).says("cannot write gates.toml/");
}
