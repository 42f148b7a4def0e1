//! Roslyn analyzers as the subject of `gates.toml`.

use crate::determinism::MANIFEST;
use crate::planted::PLANTED;
use crate::project::{Project, Run};

fn project(rules: &str) -> Project {
    let project = Project::new();
    project.write("lib/é Planted.dll", std::fs::read(&*PLANTED).unwrap());
    let subject = "[subject]\nkind = 'analyzer'\nanalyzers = ['lib/é Planted.dll']";
    project.write("gates.toml", format!("{subject}\n{rules}"));
    project.write(MANIFEST, "[scenarios.seeds]\neach-file = 'corpus/seeds'");
    project
}

fn seed(project: &Project, call: &str) {
    project.write("corpus/seeds/S.cs", format!("class S {{ void F() {{ System.{call}; }} }}"));
}

fn gates(project: &Project, arguments: &str) -> Run {
    project.with_dotnet(&Vec::from_iter(arguments.split(' ').chain(["--jobs=1"])))
}

#[test]
fn the_corpus_records_what_an_analyzer_says_under_the_compiler_settings() {
    let project = project(
        "[compiler]\nanalyzer-configs = ['a.globalconfig']\nadditional-files = ['extra.txt']",
    );
    project.write("a.globalconfig", "is_global = true\nplanted.word = one").write("extra.txt", "x");
    seed(&project, "Console.Beep()");
    gates(&project, "corpus --update").exits(0);
    project.write("extra.txt", "y");
    gates(&project, "corpus").exits(1).says("one/x").says("one/y");
}

#[test]
fn an_analyzer_that_changes_its_mind_fails_the_determinism_gate() {
    let project = project("rules = ['PL010']");
    seed(project.write("corpus/seeds/Other.cs", "class Other {}"), "Math.Tan(1)");
    gates(&project, "determinism converge").exits(1).says("seeds/S.cs (cases shuffled");
}

#[test]
fn the_crash_of_one_analyzer_leaves_the_others_to_compare() {
    let project = project("rules = ['PL002']");
    seed(&project, "Math.Sign((1)); System.GC.Collect(); System.Threading.Thread.Sleep(1)");
    let run = project.with_dotnet(&["diff", "--old", "lib/é Planted.dll"]).exits(1);
    run.says("Planted.Throws").says("1 crashed, 0 appeared, 1 vanished, 0 changed, 1 unchanged");
}

#[test]
fn a_file_that_is_not_an_analyzer_is_bad_input() {
    let project = project("");
    seed(project.write("lib/é Planted.dll", "text"), "GC.Collect()");
    gates(&project, "corpus").exits(2).says("Planted.dll");
}

#[test]
fn a_folder_is_analysed_under_its_own_editorconfig() {
    let project = project("rules = ['PL008']");
    seed(&project, "Console.Beep()");
    project.write("corpus/seeds/.editorconfig", "[*.cs]\nplanted.word = near");
    project.write("corpus/obj/.globalconfig", "is_global = true\nplanted.word = stale");
    gates(&project, "diff --old built-in corpus").exits(1).says("Warning: near/");
}
