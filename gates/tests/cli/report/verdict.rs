//! Whether the commit may ship, and why not.

use super::*;

const CORPUS: &str = "target/gates/corpus.json";

/// The verdict, on which all four files must agree.
#[track_caller]
fn may_ship(files: &Files) -> bool {
    let (page, tests) = (files.page(), files.tests());
    let said = [
        text(all(page.root(), "h1")[0]).ends_with("may ship"),
        all(all(tests.root(), "testsuite")[0], "failure").is_empty(),
        files.run()["properties"]["mayShip"] == true,
        files.markdown.starts_with("## Sharpgate: This commit may ship\n"),
    ];
    assert_eq!(said, [said[0]; 4], "the files disagree");
    said[0]
}

/// Nothing of the corpus gate may look like a pass.
#[track_caller]
fn refuses_corpus(project: &Project, standing: &str, reason: &str) {
    gates(project, "report").exits(1).says(reason);
    let files = Files::of(project);
    let (page, tests) = (files.page(), files.tests());
    assert!(!may_ship(&files) && text(by_id(&page, "verdict")).contains(reason));
    assert!(
        rows(by_id(&page, "gates"))[1].starts_with(&format!("corpus|! {standing}||")),
        "its row"
    );
    assert!(files.markdown.contains(&format!("| `corpus` | **{standing}** |  |")));
    let cases = all(all(tests.root(), "testsuite")[1], "testcase");
    assert!(cases.iter().all(|it| it.first_element_child().is_some()), "a test case passes");
    let invocation = &files.run()["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false, "the log claims to be whole");
}

#[test]
fn only_whole_evidence_of_this_commit_lets_it_ship() {
    let project = shipping();
    let json = gates(&project, "report --format json").exits(0).json();
    assert_eq!(
        (&json["status"], &json["files"]["html"]),
        (&"passed".into(), &"target/gates/report.html".into())
    );
    let files = Files::of(&project);
    assert!(may_ship(&files) && files.run()["invocations"][0]["executionSuccessful"] == true);
    assert_eq!(all(files.tests().root(), "testcase").len(), 7);
    assert!(!project.path("target/gates/qualify.json").exists());

    gates(&project, "report --failed lint --failed unit").exits(1).says("workflow: lint, unit");
    assert!(!may_ship(&Files::of(&project)));
    gates(project.write("new.txt", ""), "report").exits(1).says("differs from the commit: new.txt");

    let evidence = project.remove("new.txt").text_of(CORPUS);
    project.replace(CORPUS, "\"real\": 0", "\"real\": 200");
    refuses_corpus(&project, "altered", "corpus: altered evidence: its contents");
    refuses_corpus(project.remove(CORPUS), "missing", "corpus: no evidence");
    project.corpus("--suite seeds").exits(0);
    refuses_corpus(&project, "partial", "corpus: partial evidence: it ran only");
    project.corpus("--suite none").exits(2);
    refuses_corpus(&project, "partial", "the run did not finish");
    project.write(CORPUS, evidence).commit_folder("");
    refuses_corpus(&project, "stale", "corpus, mutations: stale evidence: it is for commit");
    assert!(text(by_id(&Files::of(&project).page(), "grid")).contains("does not count"));
}

#[test]
fn an_empty_folder_is_no_pass_even_on_a_clean_commit() {
    let project = Project::new();
    project.write("notes", "").commit_folder("");
    project.write("target/gates/package.json", "{}");
    gates(&project, "report").exits(1).says("there is no gates.toml");
    let files = Files::of(&project);
    assert!(!may_ship(&files) && text(files.page().root()).contains("holds no evidence"));
    project.write("gates.toml", "").commit_folder("");
    let json = gates(&project, "report --out new --format json").exits(1).json();
    let reasons = json["reasons"].as_array().unwrap();
    assert!(
        reasons.len() == 1 && reasons[0].as_str().unwrap().ends_with("performance: no evidence")
    );
}

#[test]
fn an_earlier_pass_does_not_outlive_a_run_that_has_no_verdict() {
    let project = Project::new();
    let earlier =
        || project.write("target/gates/summary.md", "## Sharpgate: This commit may ship\n");
    gates(earlier().write("gates.toml", "?"), "report").exits(2).says("gates.toml:1:");
    let files = Files::of(&project);
    assert!(!may_ship(&files) && files.markdown.contains("cannot be used: gates.toml:1:"));

    earlier().remove("target/gates/report.html").write("target/gates/report.html/file", "");
    gates(&project, "report").exits(3).says("cannot replace target/gates/report.html");
    assert!(!project.path("target/gates/summary.md").exists(), "the earlier summary is left");
}

#[test]
fn an_earlier_report_does_not_outlive_a_command_line_that_does_not_parse() {
    let project = Project::new();
    for (out, folder) in [("", "target/gates"), ("--out other", "other")] {
        gates(&project, &format!("report {out}")).exits(1);
        gates(&project, &format!("corpus --failed lint {out}")).exits(2);
        assert!(project.path(&format!("{folder}/summary.md")).exists(), "`corpus` removed it");
        gates(&project, &format!("report --failed lint unit {out}")).exits(2).says("'unit'");
        for name in ["report.html", "junit.xml", "findings.sarif", "summary.md"] {
            assert!(!project.path(&format!("{folder}/{name}")).exists(), "{name} is left");
        }
    }
    gates(project.write("docs/summary.md", "# Ours"), "report --out docs --typo").exits(2);
    assert_eq!(project.text_of("docs/summary.md"), "# Ours");
}
