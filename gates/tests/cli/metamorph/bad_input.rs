//! A run that checks nothing does not pass.

use super::{class, metamorph};
use crate::project::Project;

#[test]
fn source_that_does_not_compile_is_reported_and_left_out() {
    let project = Project::new();
    project.write("bad.cs", class("Missing();")).write("good.cs", class("GC.Collect(x);"));
    let report = metamorph(&project, "bad.cs good.cs --rewrites escaped").exits(0).json();
    assert_eq!(report["compilations"], 1);
    let error = report["not_compiling"][0]["error"].as_str().unwrap();
    assert!(error.starts_with("bad.cs:7:9: CS0103"), "{error}");
    let report = metamorph(&project, "bad.cs").exits(2).json();
    assert_eq!(report["variants"], 0);
}

#[test]
fn a_run_without_a_variant_is_incomplete_and_leaves_the_baseline_alone() {
    let project = Project::new();
    project.write("empty.cs", "");
    metamorph(&project, "empty.cs --update-baseline").exits(3);
    assert!(!project.path("metamorph-baseline.json").exists());
}

#[test]
fn a_wrong_analyzer_or_rewrite_is_named() {
    let project = Project::new();
    project.write("a.cs", class("")).write("notes.dll", "text");
    let arguments = ["metamorph", "a.cs", "--analyzer", "notes.dll"];
    project.with_dotnet(&arguments).exits(2).says("notes.dll is not an analyzer");
    metamorph(&project, "a.cs --rewrites bracket").exits(2).says("choose from rename, ");
    project.write("gates.toml", "[subject]\nkind = 'command'\ncommand = ['true']");
    project.gates(&["metamorph", "a.cs"]).exits(2).says("the subject is a command");
}
