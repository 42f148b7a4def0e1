//! `gates diff`.

use serde_json::{Value, json};

use crate::project::{Project, Run};

/// A subject that gives these results, as (rule, line, message), for any input.
fn subject(project: &Project, name: &str, results: &[(&str, u32, &str)]) {
    let result = |&(rule, line, text): &(&str, u32, &str)| {
        let place =
            json!({ "artifactLocation": { "uri": "A.cs" }, "region": { "startLine": line } });
        json!({ "ruleId": rule, "message": { "text": text }, "locations": [{ "physicalLocation": place }] })
    };
    let results = Vec::from_iter(results.iter().map(result));
    let log = json!({ "version": "2.1.0", "runs": [{ "results": results }] });
    project.write(name, format!("[subject]\nkind = 'command'\ncommand = ['echo', '{log}']"));
}

fn diff(project: &Project, arguments: &str) -> Run {
    let line = format!("diff --format json {arguments}");
    project.with_dotnet(&Vec::from_iter(line.split(' ')))
}

fn findings(run: &Run) -> Vec<String> {
    let brief =
        |it: &Value| format!("{} {} {}", it["direction"], it["rule"], it["location"]["line"]);
    let all = run.json()["findings"].as_array().unwrap().clone();
    all.iter().map(|finding| brief(finding).replace('"', "")).collect()
}

#[test]
fn it_tells_what_appeared_vanished_and_changed() {
    let project = Project::new();
    project.write("A.cs", "class A {}");
    subject(&project, "old.toml", &[("K", 1, "k"), ("K", 1, "k"), ("M", 2, "m"), ("W", 4, "old")]);
    subject(&project, "gates.toml", &[("W", 4, "new"), ("K", 1, "k"), ("M", 3, "m")]);
    let run = diff(&project, "--old old.toml A.cs");
    assert_eq!(findings(&run), ["appeared M 3", "vanished K 1", "vanished M 2", "changed W 4"]);
    assert_eq!(run.exits(1).json()["unchanged"], 1);
    assert_eq!(findings(&diff(&project, "--old old.toml A.cs --rules w")), ["changed W 4"]);
    diff(&project, "--old old.toml --new old.toml A.cs").exits(0);
}

#[test]
fn a_crash_is_a_finding_even_if_both_sides_have_it() {
    let project = Project::new();
    project.write("A.cs", "class A {}");
    project.write("bad.toml", "[subject]\nkind = 'command'\ncommand = ['echo', '{']");
    subject(&project, "good.toml", &[("K", 1, "k")]);
    for old in ["good.toml", "bad.toml"] {
        let run = diff(&project, &format!("--old {old} --new bad.toml A.cs"));
        assert_eq!(findings(&run), ["crash null null"]);
        run.exits(1).says("its SARIF is malformed");
    }
}

#[test]
fn it_does_not_pass_unless_something_was_compared() {
    let project = Project::new();
    project.write("Plain.cs", "class A {}").write("Bad.cs", "class A {\n int }");
    project.write("Pure.cs", "class A { [SharpProof.Attributes.EnforcePure] static void F() {} }");
    let built_in = |files| diff(&project, &format!("--old built-in --new built-in {files}"));
    built_in("Plain.cs").exits(3);
    built_in("Bad.cs").exits(2).says("Bad.cs:2:");
    let document = built_in("Bad.cs Pure.cs").exits(0).json();
    assert_eq!(
        (&document["cases"], &document["left_out"][0]["file"]),
        (&json!(1), &json!("Bad.cs"))
    );
    diff(&project, "--old built-in Pure.cs").exits(2).says("--new is needed");
}

/// The compiler's own log is an independent account of what the warm host reports.
#[test]
fn csc_and_the_host_agree_and_code_that_does_not_compile_is_left_out() {
    let project = Project::new();
    let sdk = sharpgate_oracles::dotnet::Sdk::find().unwrap();
    let analyzers =
        format!("{}/sdk/{}/Sdks/Microsoft.NET.Sdk/analyzers", sdk.root.display(), sdk.version);
    let mut words = crate::command_subject::csc();
    for name in ["NetAnalyzers", "CSharp.NetAnalyzers"] {
        words.push(format!("-analyzer:{analyzers}/Microsoft.CodeAnalysis.{name}.dll"));
    }
    project.write("csc.toml", format!("[subject]\nkind = 'command'\ncommand = {words:?}"));
    project.write(
        "gates.toml",
        "[subject]\nkind = 'analyzer'\nanalyzers = ['sdk']\nrules = ['CA2200']",
    );
    let rethrow = "try { } catch (System.Exception e) { throw e; }";
    let source = format!(
        "class A {{ void F() {{ {rethrow}\n#pragma warning disable CA2200\n{rethrow} }} }}"
    );
    project.write("é.cs", source).write("Bad.cs", "class A { int x = y; }");
    let run = diff(&project, "--old csc.toml --rules CA2200 é.cs Bad.cs");
    assert_eq!(run.json()["left_out"][0]["file"], "Bad.cs");
    assert_eq!(run.exits(0).says("CS0103").json()["unchanged"], 1);
}
