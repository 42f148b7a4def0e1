//! A command that writes SARIF, as the subject.

use serde_json::{Value, json};

use crate::determinism::MANIFEST;
use crate::project::{Project, Run};

const RESULT: &str = "target/gates/determinism-repro-bundle/baseline/2-result.txt";

fn project(subject: &str) -> Project {
    let project = Project::new();
    project
        .write("gates.toml", format!("[subject]\nkind = 'command'\n{subject}"))
        .write("src/é b/A.cs", "#if ON\nclass A { void F() { int unused; } }\n#endif\n")
        .write(MANIFEST, "[scenarios.all]\ncompilation = 'src'\ndefines = ['ON', 'TWO']");
    project
}

fn with_log(run: Value) -> Project {
    let project = project("command = ['cp', '{root}/log', '{sarif}']");
    project.write("log", format!("\u{feff}{}", json!({ "version": "2.1.0", "runs": [run] })));
    project
}

fn record(project: &Project) -> Run {
    project.determinism("record")
}

#[test]
fn results_become_diagnostics_with_the_paths_of_the_input() {
    let project = project("command = ['sh', '{root}/tool', '{defines}']\nexit-codes = [1]");
    let place = json!({
        "artifactLocation": { "uri": "file://HERE/%C3%A9%20b/A.cs" },
        "region": { "startLine": 2, "startColumn": 26, "endColumn": 32 },
    });
    let results = json!([
        { "ruleId": "B", "level": "note", "message": { "text": "DEFINES" } },
        { "ruleId": "A", "level": "error", "message": { "text": "m" },
          "locations": [{ "physicalLocation": place }] },
    ]);
    let log = json!({ "version": "2.1.0", "runs": [{ "results": results }] });
    let tool = r#"sed "s|DEFINES|$1|; s|HERE/|$(dirname "$(find "$PWD" -name 'é b')")/|" "$0.log"; exit 1"#;
    project.write("tool.log", log.to_string()).write("tool", tool);
    project.determinism("repro --case all").exits(0);
    assert_eq!(
        project.text_of(RESULT),
        "- B Info: \"ON,TWO\"\né b/A.cs(2,26,2,32) A Error: \"m\"\n"
    );
}

#[test]
fn an_answer_counts_only_with_a_clean_end_and_a_whole_log() {
    let results = json!([{ "ruleId": "A", "message": { "text": "m" } }]);
    record(&with_log(json!({ "results": results }))).exits(0);
    record(&with_log(json!({}))).exits(1).says("missing field `results`");
    let failed = json!({ "results": results, "invocations": [{ "executionSuccessful": false }] });
    record(&with_log(failed)).exits(1).says("no successful run");
    let commands = [
        ("command = ['true', '{sarif}']", 1, "it wrote no SARIF"),
        ("command = ['echo', '{\"version\": \"1.0.0\", \"runs\": []}']", 1, "only 2.1.0"),
        ("command = ['sleep', '60']\ntimeout-seconds = 1", 1, "time limit"),
        ("command = ['{root}/absent']", 3, "was not found"),
        ("command = []", 2, "gates.toml:1: `command` must name"),
    ];
    for (subject, code, words) in commands {
        record(&project(subject)).exits(code).says(words);
    }
}

#[test]
fn a_subject_without_claims_cannot_pass_a_campaign_about_claims() {
    let project = with_log(json!({ "results": [] }));
    for mode in ["positive", "negative", "metamorphic"] {
        let plan = ["--seed=1", "--cases=1", "--size=100", "--reduce-attempts=0", "--no-dotnet"];
        project.gates(&[&["fuzz", "--mode", mode], &plan[..]].concat()).exits(1);
    }
}
