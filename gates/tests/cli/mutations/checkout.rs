//! What runs is exactly the commit, and the checkout is left alone.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;
use sharpgate_support::sha256_hex;

use super::*;

#[test]
fn a_whole_run_qualifies_its_commit_and_shares_a_baseline_that_comes_first() {
    let project = Project::with_mutants();
    let commit = project.commit_folder("");
    let before = project.sources();
    let run = project.mutations(&format!("--expected-commit {commit} --format json")).exits(0);
    assert_eq!(
        project.take_calls(),
        ["a 111", "a 111", "b 111", "b 111", "a 211", "b 121", "a 213"]
    );
    assert_eq!(project.sources(), before);
    for document in [run.json(), project.json_of(EVIDENCE)] {
        assert_eq!(column(&document, "outcome"), ["a killed", "b killed", "c killed"]);
        let header = ["status", "commit", "qualifies"].map(|it| &document[it]);
        assert_eq!(json!(header), json!(["passed", commit, true]));
    }
    let evidence = project.json_of(EVIDENCE);
    assert_eq!(json!([evidence["gate"], evidence["dirty"]]), json!(["mutations", false]));
    assert_eq!(evidence["inputs"][CATALOG], sha256_hex(MUTANTS));
}

#[test]
fn a_dirty_tree_or_another_commit_is_refused_and_withdraws_the_earlier_pass() {
    let project = Project::with_mutants();
    let first = project.committed();
    let refuses = |flags: &str, words: &str| {
        project.take_calls();
        project.mutations(flags).exits(2).says(words);
        assert_eq!(project.json_of(EVIDENCE)["status"], "incomplete");
        assert!(project.take_calls().is_empty());
    };
    project.mutations(&first).exits(0);
    project.write("code.sh", "a=1\nb=1\nc=1\n# edited\n");
    refuses(&first, "differ from the commit:\n  code.sh");
    let second = project.committed();
    project.mutations(&second[..second.len() - 33]).exits(0);
    refuses(&first, "not the expected commit");
    refuses("--expected-commit HEAD", "not a commit's hash");

    let repository = git2::Repository::open(project.path("")).unwrap();
    let mut index = repository.index().unwrap();
    project.write("staged.txt", "");
    index.add_path("staged.txt".as_ref()).and_then(|()| index.write()).unwrap();
    refuses(&second, "staged.txt");
    project.remove(".git");
    refuses(&second, "--working-tree");
}

#[test]
fn only_the_commit_is_exported_with_its_modes_and_links() {
    let project = Project::with_mutants();
    project.write("tool", "#!/bin/sh\n[ -L link ] && [ ! -e stray ] && [ ! -e old ] && : >stray\n");
    fs::set_permissions(project.path("tool"), fs::Permissions::from_mode(0o755)).unwrap();
    symlink("code.sh", project.path("link")).unwrap();
    project.replace("gates.toml", r#""sh", "-n", "code.sh""#, r#""./tool""#).write("old", "");
    project.mutations(&project.committed()).exits(1).says("baseline-failed");

    // Neither the last commit's file, nor what a build leaves, nor an untracked file is there.
    let flags = project.remove("old").committed();
    project.write("stray", "").write("mutations/catalog/untracked.toml", "nonsense");
    project.mutations(&flags).exits(0).says("3 of 3");

    project.remove("stray").remove("mutations/catalog/untracked.toml");
    project.replace(CATALOG, "code.sh", "link").mutations("--list").exits(1).says("no file link");
}

#[test]
fn a_chosen_mutant_or_the_working_tree_never_qualifies() {
    let project = Project::with_mutants();
    let check = |flags: &str, killed: &[&str]| {
        let answer = project.mutations(&format!("{flags} --format json")).exits(0).json();
        assert_eq!(column(&answer, "outcome"), killed);
        assert_eq!(answer["qualifies"], false);
        assert_eq!(project.json_of("target/gates/mutations-partial.json")["qualifies"], false);
        assert!(!project.path(EVIDENCE).exists());
    };
    let all = ["a killed", "b killed", "c killed"];
    // There is no repository yet, and an ignored file is still left out.
    project.write("out", "").replace("test.sh", ". ./code.sh", "[ ! -e out ] || exit\n. ./code.sh");
    check("--working-tree", &all);
    let flags = project.committed();
    check(&format!("{flags} --name sums/b"), &["b killed"]);
    check(&format!("{flags} --name sums"), &all);
    project.replace(CATALOG, "mutant.b", "mutant.edited");
    check("--working-tree --name sums/edited", &["edited killed"]);
}

#[test]
fn a_new_build_folder_starts_from_copies_and_kept_folders_last() {
    let project = Project::with_mutants();
    let build = r#""sh", "-c", "cd $0/out && cat lib1 && ! ls tool && echo mutant >lib1 && cd - && mkdir -p obj && echo >>obj/n", "{build}""#;
    project.replace("gates.toml", r#""sh", "-n", "code.sh""#, build);
    let more = "workspace = 'target/work'\nreuse = ['out/lib*', 'absent']\nkeep = ['obj']\n";
    project.write("gates.toml", project.text_of("gates.toml") + more);
    project
        .write("out/lib1", "mine")
        .write("out/tool", "")
        .mutations(&project.committed())
        .exits(0);
    assert_eq!(project.text_of("out/lib1"), "mine");
    assert_eq!(project.text_of("target/work/source/obj/n").len(), 4);
    assert_eq!(project.json_of(EVIDENCE)["dirty"], false);
}

#[test]
fn a_project_may_be_a_folder_of_its_repository_and_use_a_submodule() {
    let project = Project::new();
    project.write("é p/gates.toml", CONFIG.replace("code.sh", "../lib/code.sh"));
    project.write("é p/test.sh", TESTS.replace("./code.sh", "../lib/code.sh"));
    project.write(&format!("é p/{CATALOG}"), MUTANTS.replace("code.sh", "../lib/code.sh"));
    project.write(".gitignore", ".cache\ncalls\n").commit_folder("");
    project.write("lib/code.sh", "a=1\nb=1\nc=1\n").commit_folder("lib");
    project.write(".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = ./lib\n");
    let repository = git2::Repository::open(project.path("")).unwrap();
    let mut index = repository.index().unwrap();
    index.add_path("lib".as_ref()).and_then(|()| index.write()).unwrap();
    let mut command = project.mutations_command(&project.committed());
    let run = Run::from(command.args(["--config", "é p/gates.toml"]).output().unwrap());
    run.exits(0).says("3 of 3");
}

#[test]
fn the_workspace_of_a_project_that_is_gone_is_reclaimed() {
    let [gone, staying] = [(); 2].map(|()| Project::with_mutants());
    let cache = staying.path(".cache");
    let workspaces_after = |project: &Project| {
        let mut command = project.mutations_command("--working-tree");
        Run::from(command.env("SHARPGATE_CACHE", &cache).output().unwrap()).exits(0);
        fs::read_dir(cache.join("mutations")).unwrap().count()
    };
    assert_eq!([workspaces_after(&gone), workspaces_after(&staying)], [1, 2]);
    drop(gone);
    assert_eq!(workspaces_after(&staying), 1);
}
