//! `gates qualify`, on evidence that the gates have really written.

use crate::determinism::MANIFEST;
use crate::planted::PLANTED;
use crate::project::{Project, Run};

const CORPUS: &str = "target/gates/corpus.json";
const FUZZ: &str = "fuzz --mode negative --seed 5 --no-dotnet --cases";

/// `arguments` are separated by spaces.
fn gates(project: &Project, arguments: &str) -> Run {
    project.gates(&Vec::from_iter(arguments.split(' ')))
}

/// It is committed, and has no evidence of that commit yet.
fn requiring(gates: &str) -> Project {
    let project = Project::with_seeds();
    project.write("gates.toml", format!("[qualify]\ngates = [{gates}]\nminimum-fuzz-cases = 2"));
    project
        .write(MANIFEST, "[scenarios.a]\neach-file = 'corpus/seeds'")
        .determinism("record")
        .exits(0);
    project.remove("target").commit_folder("");
    project
}

#[track_caller]
fn refuses(project: &Project, words: &str) {
    gates(project, "qualify").exits(1).says(words);
    assert_eq!(project.json_of("target/gates/qualify.json")["status"], "failed");
}

#[test]
fn it_passes_on_the_commit_of_the_evidence_and_on_no_other_tree() {
    let project = requiring("'corpus', 'determinism-run'");
    project.corpus("").exits(0);
    refuses(&project, "passed   corpus\nmissing  determinism-run");
    project.determinism("run").exits(0);
    let json = gates(&project, "qualify --format json").exits(0).json();
    assert_eq!(json["gates"][0]["seal"], project.json_of(CORPUS)["seal"]);

    refuses(project.write("new.txt", ""), "the tree differs from the commit: new.txt");
    project.corpus("").exits(0);
    refuses(
        project.remove("new.txt"),
        "stale    corpus: the tree differed from the commit: new.txt",
    );
    let old = project.json_of(CORPUS)["commit"].clone();
    project.commit_folder("");
    refuses(
        &project,
        &format!("stale    determinism-run: it is for commit {}", old.as_str().unwrap()),
    );
    project.remove(".git").corpus("").exits(0);
    refuses(&project, "no git commit");
    project.commit_folder("");
    refuses(&project, "corpus: it was made outside a git repository, or before its first commit");
}

#[test]
fn evidence_of_another_configuration_is_stale() {
    let project = requiring("'corpus'");
    project.write("smoke.toml", project.text_of("gates.toml")).commit_folder("");
    project.corpus("--config smoke.toml").exits(0);
    refuses(&project, "stale    corpus: it was not configured by gates.toml");
}

#[test]
fn an_edit_counts_even_if_git_is_told_to_overlook_it() {
    for flag in ["--assume-unchanged", "--skip-worktree"] {
        let project = requiring("'corpus'");
        project.write("notes", "old").commit_folder("");
        let mut git = std::process::Command::new("git");
        git.args(["update-index", flag, "notes"]).current_dir(project.path(""));
        assert!(git.status().unwrap().success());
        project.corpus("--out ev").exits(0);
        gates(&project, "qualify --out ev").exits(0);
        refuses(project.write("notes", "new"), "the tree differs from the commit: notes");
    }
}

#[test]
fn an_edit_during_a_run_spoils_its_evidence() {
    let project = Project::new();
    let script = r#"echo new >"$1/notes"
        echo '{"version": "2.1.0", "runs": [{"results": [{"ruleId": "R", "message": {"text": ""}}]}]}'"#;
    project.write("subject.sh", script).write("corpus/seeds/A.cs", "class A { }").write(
        "gates.toml",
        "[subject]\nkind = 'command'\ncommand = ['sh', '{root}/subject.sh', '{root}']\n\
         [qualify]\ngates = ['determinism-run']",
    );
    project
        .write(MANIFEST, "[scenarios.a]\neach-file = 'corpus/seeds'")
        .determinism("record")
        .exits(0);
    project.write("notes", "old").commit_folder("");
    project.determinism("run").exits(0);
    refuses(project.write("notes", "old"), "the tree differed from the commit: notes");
}

#[test]
fn evidence_that_was_edited_cut_or_renamed_is_altered() {
    let project = requiring("'corpus', 'determinism-run'");
    project.corpus("").exits(0);
    let text = project.text_of(CORPUS);
    project.write("target/gates/determinism-run.json", &text);
    refuses(&project, "altered  determinism-run: it is the evidence of corpus");
    refuses(
        project.replace(CORPUS, "\"real\": 0", "\"real\": 200"),
        "altered  corpus: its contents",
    );
    refuses(project.write(CORPUS, &text[..text.len() / 2]), "altered  corpus: it has no seal");
    refuses(project.write(CORPUS, text.replace('\n', "\r\n")), "passed   corpus");
}

#[test]
fn a_run_that_did_less_than_its_whole_gate_is_partial() {
    let project = requiring("'corpus', 'determinism-run', 'fuzz-negative'");
    let runs = [
        ("corpus --update", "partial  corpus: it comes from a run that could change"),
        ("corpus --suite seeds", "partial  corpus: it ran only \"seeds\""),
        ("corpus --suite none", "partial  corpus: the run did not finish"),
        ("determinism run a", "partial  determinism-run: it ran only [\"a\"]"),
        (&format!("{FUZZ} 2 --shard 1/2"), "partial  fuzz-negative: there are only shards"),
        (&format!("{FUZZ} 1"), "it had 1 distinct programs, and needs 2"),
        (&format!("{FUZZ} 2 --size 100"), "it had 100 as its --size"),
        (&format!("{FUZZ} 2"), "partial  fuzz-negative: it ran without .NET"),
    ];
    for (run, words) in runs {
        gates(&project, run);
        refuses(&project, words);
    }
}

#[test]
fn merging_does_not_make_old_shards_fresh() {
    let project = requiring("'fuzz-negative'");
    for shard in ["1/2", "2/2"] {
        let line = format!("fuzz --mode negative --seed 5 --cases 2 --shard {shard}");
        project.with_dotnet(&Vec::from_iter(line.split(' '))).exits(0);
    }
    gates(&project, "merge target/gates").exits(0);
    gates(&project, "qualify").exits(0);
    project.commit_folder("");
    gates(&project, "merge target/gates").exits(0);
    refuses(&project, "stale    fuzz-negative: the shard ");
}

#[test]
fn a_failed_gate_and_another_binary_are_named() {
    let project = requiring("'corpus'");
    project.replace("corpus/seeds/Good.cs", "return a;", "return a ^ 1;").commit_folder("");
    project.corpus("").exits(1);
    refuses(&project, "failed   corpus");

    // A shell makes the copy, so that no other test's child inherits it while it is open.
    let script = "cp \"$0\" target/other && echo >>target/other && target/other qualify";
    let mut other = std::process::Command::new("sh");
    other.args(["-c", script, env!("CARGO_BIN_EXE_gates")]).current_dir(project.path(""));
    Run::from(other.output().unwrap()).exits(1).says("another build of `gates` made it");
}

#[test]
fn a_subject_or_a_source_that_git_does_not_see_must_be_as_it_was() {
    let project = Project::new();
    let log = r#"{"version": "2.1.0", "runs": [{"results": []}]}"#;
    project.write("built/log", log).write("built/A.cs", "class A { void F() {} }").write(
        "gates.toml",
        "[subject]\nkind = 'command'\ncommand = ['cat', '{root}/built/log']\n\
         [corpus.seeds]\nenabled = false\n[sources.own]\npath = 'built'\n\
         [corpus.suites.own]\nsource = 'own'\n[qualify]\ngates = ['corpus']",
    );
    project.write(".gitignore", "built").corpus("import").exits(0);
    project.commit_folder("");
    project.corpus("").exits(0);
    gates(&project, "qualify").exits(0);
    refuses(project.replace("built/A.cs", "F", "G"), "own:A.cs has changed since");
    refuses(project.replace("built/log", "[]", "[ ]"), "it judged another subject");
}

#[test]
#[ignore = "nightly: it starts the .NET host six times"]
fn a_whole_search_with_the_configured_analyzer_may_be_required() {
    let project = Project::new();
    project.write("Planted.dll", std::fs::read(&*PLANTED).unwrap()).write(
        "gates.toml",
        "[subject]\nkind = 'analyzer'\nanalyzers = ['Planted.dll']\nrules = ['PL001']\n\
         [compiler]\ndefines = ['ON']\n[inputs]\npaths = ['A.cs']\n[qualify]\ngates = ['metamorph']",
    );
    let after = |call: &str, options: &[&str]| {
        let source = format!("class A {{ void F() {{ System.{call}; }} }}");
        project.write("A.cs", source).commit_folder("");
        project.with_dotnet(&[&["metamorph", "--jobs=1"], options].concat()).exits(0);
        project.with_dotnet(&["qualify"])
    };
    after("GC.Collect(0)", &[]).exits(0).says("passed   metamorph");
    after("GC.Collect(0)", &["--define=OFF", "--rewrites=trivia"])
        .exits(1)
        .says(r#"partial  metamorph: it was run with ["--rewrites","compiler options"]"#);
    after("GC.KeepAlive(0)", &[]).exits(1).says("partial  metamorph: no rule fired");
}

#[test]
fn every_gate_is_required_unless_the_configuration_lists_some() {
    let project = Project::new();
    for gate in ["corpus", "determinism-torture", "fuzz-frontend", "mutations"] {
        refuses(project.write("gates.toml", ""), &format!("missing  {gate}"));
    }
    let lists = [
        ("", "no gate is required"),
        ("'x'", "there is no gate"),
        ("'metamorph'", "there is no gate"),
        ("'corpus', 'corpus'", "a gate is repeated"),
    ];
    for (list, refusal) in lists {
        project.write("gates.toml", format!("[qualify]\ngates = [{list}]"));
        gates(&project, "qualify").exits(2).says(&format!("gates.toml:2: {refusal}"));
        assert_eq!(project.json_of("target/gates/qualify.json")["finished"], false);
    }
}
