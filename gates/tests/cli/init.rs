//! `gates init`.

use serde_json::json;

use crate::project::Project;

const ANALYZER: &str = "[DiagnosticAnalyzer(LanguageNames.CSharp)] class Mine {}";

#[test]
fn an_empty_folder_becomes_a_project_whose_gate_passes_and_can_fail() {
    let project = Project::new();
    project.gates(&["init"]).exits(0).says("wrote gates.toml");
    let workflow = project.text_of(".github/workflows/sharpgate.yml");
    assert!(
        workflow.contains("\n      - run: gates corpus\n      - run: gates fuzz "),
        "{workflow}"
    );
    project.gates(&["corpus"]).exits(0);
    project.write(
        "corpus/seeds/Max.cs",
        project.text_of("corpus/seeds/Max.cs").replace("t > r", "t < r"),
    );
    project.gates(&["corpus"]).exits(1).says("Max.baseline");
    assert_eq!(project.gates(&["init", "--format", "json"]).exits(0).json()["written"], json!([]));
}

#[test]
fn what_is_there_stays_as_it_is() {
    let project = Project::new();
    let own = ["corpus/seeds/Max.cs", ".github/workflows/sharpgate.yml"];
    for path in own {
        project.write(path, "mine");
    }
    let document = project.gates(&["init", "--format", "json"]).exits(0).json();
    assert_eq!(document["written"], json!(["gates.toml", "ratchets/performance.toml"]));
    assert_eq!(own.map(|path| project.text_of(path)), ["mine", "mine"]);
}

#[test]
fn it_finds_the_analyzers_and_their_tests() {
    let project = Project::new();
    let tests = format!("class T {{ [Fact] void F() => V(\"{ANALYZER}\"); }} {ANALYZER}");
    project.write("src/é \"q\"/A.csproj", "").write("src/é \"q\"/rules/A.cs", ANALYZER);
    project.write("src/B/B.csproj", "").write("src/B/B.cs", format!("class B {{}} // {ANALYZER}"));
    project.write("test/T.csproj", "").write("test/rules/T.cs", tests);
    project.gates(&["init"]).exits(0).says("gates corpus --update");
    let written: toml::Table = project.text_of("gates.toml").parse().unwrap();
    assert_eq!(written["subject"]["analyzers"], vec!["src/é \"q\"/A.csproj"].into());
    assert_eq!(written["inputs"]["from-tests"], vec!["test"].into());
}

#[test]
fn seeds_are_hidden_from_a_project_that_would_compile_them() {
    let project = Project::new();
    project.write("A.csproj", "").write("A.cs", ANALYZER);
    project.gates(&["init"]).exits(0).says("wrote .gates/corpus/seeds/").says("Compile Remove");
    assert!(project.text_of("gates.toml").contains("folder = \".gates/corpus\""));
}
