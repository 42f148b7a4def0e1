//! A command that writes SARIF, as the subject.

use serde_json::{Value, json};
use sharpgate_oracles::dotnet::Sdk;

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
    let swells = "command = ['sh', '-c', '(head -c 99M /dev/zero; sleep 60) | tail -c 99M']\nmemory-mib = 32";
    let commands = [
        ("command = ['true', '{sarif}']", 1, "it wrote no SARIF"),
        ("command = ['echo', '{\"version\": \"1.0.0\", \"runs\": []}']", 1, "only 2.1.0"),
        ("command = ['sleep', '60']\ntimeout-seconds = 1", 1, "time limit"),
        (swells, 1, "memory limit"),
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
    for mode in ["positive", "negative"] {
        let plan = ["--seed=1", "--cases=1", "--size=100", "--reduce-attempts=0", "--no-dotnet"];
        project.gates(&[&["fuzz", "--mode", mode], &plan[..]].concat()).exits(1);
    }
}

/// The compiler as a command that writes SARIF.
pub(crate) fn csc() -> Vec<String> {
    let Sdk { root, version, .. } = Sdk::find().unwrap();
    let mut packs = root.join("packs/Microsoft.NETCore.App.Ref").read_dir().unwrap();
    let mut frameworks = packs.next().unwrap().unwrap().path().join("ref").read_dir().unwrap();
    let (root, libraries) = (root.display(), frameworks.next().unwrap().unwrap().path());
    let mut words = vec!["env".into(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1".into()];
    words
        .extend([format!("{root}/dotnet"), format!("{root}/sdk/{version}/Roslyn/bincore/csc.dll")]);
    words.push(format!("-reference:{}/System.Runtime.dll", libraries.display()));
    let rest = ["-noconfig", "-target:library", "-errorlog:{sarif},version=2.1", "{files}"];
    words.extend(rest.map(str::to_owned));
    words
}

/// `gates check` as another verifier, whose rules are said to mean these outcomes.
fn verifier(proven: &str, refuted: &str) -> Project {
    let command = [env!("CARGO_BIN_EXE_gates"), "check", "--jobs=1", "--sarif={sarif}", "{files}"];
    project(&format!(
        "command = {command:?}\nexit-codes = [0, 5]\n[subject.outcomes]\n\
         claim-proven = '{proven}'\nclaim-refuted = '{refuted}'\nclaim-unknown = 'Unknown'"
    ))
}

fn campaign(project: &Project, mode: &str) -> Run {
    let plan = "--seed=1 --cases=6 --size=300 --reduce-attempts=0 --no-dotnet --format=json";
    project.gates(&Vec::from_iter(["fuzz", "--mode", mode].into_iter().chain(plan.split(' '))))
}

#[test]
fn the_verifier_says_the_same_through_sarif_as_in_process() {
    let through_sarif = verifier("Proven", "Refuted");
    for mode in ["positive", "negative"] {
        let [own, other] = [&Project::new(), &through_sarif].map(|project| {
            let mut counters = campaign(project, mode).exits(0).json()["counters"].take();
            counters["claims/reached-solver"].take();
            counters
        });
        assert_eq!(own, other);
    }
}

#[test]
#[ignore = "it runs several campaigns, with a process for each case, so workflows/nightly runs it"]
fn another_verifier_is_caught_in_a_wrong_answer_but_may_give_up() {
    campaign(&verifier("Proven", "Proven"), "negative").exits(1).says("wrong-proven/");
    campaign(&verifier("Refuted", "Refuted"), "positive").exits(1).says("wrong-refuted/");
    let timid = campaign(&verifier("Unknown", "Refuted"), "positive").exits(1);
    assert_eq!(timid.says("no case was useful").json()["findings"], json!([]));
}

#[test]
fn a_subject_without_claims_is_fuzzed_for_crashes_and_changing_diagnostics() {
    let log = json!({ "version": "2.1.0", "runs": [{ "results": ["HERE"] }] }).to_string();
    let result = json!({ "ruleId": "R", "message": { "text": "m" } }).to_string();
    let [silent, loud] = ["", &result].map(|it| format!("echo '{}'", log.replace("\"HERE\"", it)));
    // The generator writes no comment and no `@`, and some rewrites do.
    let run = |rewritten: &str, plain: &str| {
        let project = project("command = ['sh', '{root}/tool', '{files}']");
        project.write(
            "tool",
            format!("if grep -q '@\\|/[/*]' $1; then {rewritten}; else {plain}; fi"),
        );
        campaign(&project, "metamorphic")
    };
    run(&loud, &loud).exits(0).says("diagnostics/R");
    run(&loud, &silent).exits(1).says("appeared/R/");
    run(&silent, &loud).exits(1).says("vanished/R/");
    run("exit 7", &silent).exits(1).says("exited with code 7");
}

#[test]
fn a_mapping_that_cannot_work_is_refused() {
    for (subject, words) in [
        ("command = ['x']\nunreported = 'Proven'", "`unreported` needs a rule"),
        ("command = ['x']\noutcomes = { A = 'proved' }", "expected \"Proven\""),
        ("command = ['x']\nrules = ['A']", "`rules` needs kind = \"analyzer\""),
    ] {
        record(&project(subject)).exits(2).says(words);
    }
}
