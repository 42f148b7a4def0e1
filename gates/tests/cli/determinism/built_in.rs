use serde_json::json;

use super::{GOLDEN, MANIFEST};
use crate::project::Project;

const SOLVED: &str = "using SharpProof.Attributes;
static class A
{
    public static int Find(int x)
    {
        Contract.Ensures(Contract.Result<int>() != 77);
        return x + B.Two();
    }

    [EnforcePure]
    public static int One() => 1;
}
";

const HELPERS: &str = "static class B
{
    static int calls;
    public static int Two() => 2;
    public static int Count() => ++calls;
}
";

fn project() -> Project {
    let project = Project::new();
    let config = "[sources.own]\npath = 'src'\n[corpus.suites.own]\nsource = 'own'\n";
    project.write("gates.toml", config).write("src/A.cs", SOLVED).write("src/B.cs", HELPERS).write(
        MANIFEST,
        "[scenarios.own]\nsuite = 'own'\n\
         [scenarios.made]\ngenerate = { mode = 'positive', seed = 1, cases = 1 }\n",
    );
    project
}

#[test]
fn the_first_stage_that_leaves_its_golden_hash_is_named() {
    let project = project();
    project.determinism("run").exits(2).says("gates determinism record");
    project.determinism("record").exits(0);
    let golden = project.text_of(GOLDEN);
    project.write(GOLDEN, format!("\u{feff}{}", golden.replace('\n', "\r\n")));
    project.write("src/A.cs", SOLVED.replace('\n', "\r\n")).determinism("run").exits(0);

    let mut spoiled = golden.clone();
    for stage in ["result", "reply", "query", "ir", "syntax", "source"] {
        spoiled = spoiled.replace(&format!(" {stage} = \""), &format!(" {stage} = \"0"));
        assert_eq!(
            project.write(GOLDEN, &spoiled).divergences("run own"),
            [["golden", "own", stage]]
        );
    }
    project.write(GOLDEN, golden.replace("program = \"", "program = \"0"));
    assert_eq!(project.divergences("run"), [["golden", "made/000", "program"]]);
    project.write(GOLDEN, golden.replace(" ir = ", " lost = \"0\", ir = "));
    assert_eq!(project.divergences("run own"), [["golden", "own", "lost"]]);

    project.write(GOLDEN, format!("{golden}\"gone/A.cs\" = {{}}\n"));
    project.determinism("run").exits(1).says("gone/A.cs has golden hashes, and is no case");
    project.determinism("record own").exits(0);
    assert!(project.text_of(GOLDEN).contains("gone/A.cs"), "only a whole recording deletes");
    project.write(GOLDEN, "<<<<<<< ours\n").determinism("run").exits(2).says("golden.toml:1:");
    project.determinism("record").exits(0);
    assert_eq!(project.text_of(GOLDEN), golden);
}

#[test]
fn every_drill_holds_and_the_stages_of_a_case_are_written_out() {
    let project = project();
    let json = project.determinism("repro --case own --format json").exits(0).json();
    let drills = json["drills"].as_array().unwrap();
    let drill = |name: &str| drills.iter().find(|it| it["name"] == name).unwrap();
    assert_eq!(drill("workers 32")["full"], drill("baseline")["full"]);
    for name in ["files shuffled, round 1", "members shuffled, round 3"] {
        assert_ne!(drill(name)["full"], drill("baseline")["full"]);
        assert_eq!(drill(name)["projection"], drill("baseline")["projection"]);
    }
    assert_eq!(drill("cases shuffled, round 1")["cases"], json!(0));
    let stages = [
        ("1-source", "A.cs"),
        ("2-syntax", "method_declaration"),
        ("3-ir", "Return"),
        ("4-query", "Constant(77)"),
        ("5-reply", "75"),
        ("6-result", "Refuted"),
    ];
    for (stage, words) in stages {
        let path = format!("target/gates/determinism-repro-bundle/baseline/{stage}.txt");
        assert!(project.text_of(&path).contains(words), "{stage}");
    }
}

#[test]
fn a_run_with_nothing_to_compare_or_a_bad_manifest_is_refused() {
    let project = project();
    project.determinism("run other").exits(2).says("no scenario \"other\"");
    project.determinism("repro --case made/7").exits(2).says("no case \"made/7\"");
    project.write("silent/C.cs", "class C {}").write("broken/D.cs", "class {");
    project.write("single/A.cs", "class A { [SharpProof.Attributes.EnforcePure] void F() {} }");
    let manifests = [
        ("", "there is no scenario"),
        ("\n[scenarios.a]", "manifest.toml:2: give one of"),
        ("[scenarios.a]\neach-file = 'src'\nscope = 'all'", "manifest.toml:3: unknown field"),
        ("[scenarios.a]\nsuite = 'none'", "no [corpus.suites.none]"),
        ("[scenarios.a]\neach-file = 'corpus'", "is not a folder with a .cs file"),
        ("[scenarios.a]\neach-file = 'broken'", "a/D.cs: D.cs:1:"),
        ("[scenarios.a]\neach-file = 'silent'", "nothing to compare"),
        ("[scenarios.a]\neach-file = 'single'", "nothing to shuffle"),
    ];
    for (manifest, refusal) in manifests {
        project.write(MANIFEST, manifest).determinism("converge").exits(2).says(refusal);
    }
}
