//! Runs the commands of the manual's task pages.

use std::path::Path;
use std::process::Command;

use crate::planted::SDK;
use crate::project::{Project, Run};

/// The `console` blocks, as commands with the lines that each must print.
fn steps(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|it| it.split_once("```").unwrap().0);
    let mut steps: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => steps.push((command, Vec::new())),
            None => steps.last_mut().unwrap().1.push(line),
        }
    }
    steps
}

/// From a checkout that has only the examples. Gives each `gates` command with its exit code.
fn follow(page: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let page = std::fs::read_to_string(root.join("docs").join(page)).unwrap();
    let project = Project::new();
    let mut folder = project.write("checkout/README.md", "").path("checkout");
    for examples in ["examples", "mutations"] {
        sharpgate_support::symlink(&root.join(examples), &folder.join(examples)).unwrap();
    }
    project.write("gitconfig", "[user]\nname = Test\nemail = test@example.invalid");
    let binaries = Path::new(env!("CARGO_BIN_EXE_gates")).parent().unwrap().display();
    let path = format!("{binaries}:{}:{}", SDK.root.display(), std::env::var("PATH").unwrap());
    let mut endings = Vec::new();
    for (command, lines) in steps(&page) {
        if let Some(target) = command.strip_prefix("cd ") {
            folder.push(target);
            continue;
        }
        let code = command.split_once("# exits ").map_or(0, |it| it.1.parse().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&folder).env("PATH", &path);
        shell.env("GIT_CONFIG_GLOBAL", project.path("gitconfig"));
        let run = Run::from(shell.output().unwrap()).exits(code);
        lines.iter().flat_map(|line| line.split("...")).fold(run, Run::says);
        let name = command.strip_prefix("gates ").and_then(|it| it.split(' ').next());
        endings.extend(name.map(|name| format!("{name} {code}")));
    }
    endings
}

#[test]
fn a_release_is_qualified_and_the_next_commit_is_not() {
    let endings = ["init 0", "corpus 0", "qualify 0", "qualify 1", "corpus 1", "report 1"];
    assert_eq!(follow("gate-a-release.md"), endings);
}

#[test]
#[ignore = "it builds an analyzer twice, so workflows/nightly runs it"]
fn the_guide_goes_from_init_to_a_finding_to_a_green_gate() {
    let endings = ["setup 0", "init 0", "metamorph 1", "metamorph 0", "diff 1", "corpus 0"];
    assert_eq!(follow("guide.md"), endings);
}

#[test]
fn a_wrong_proven_is_found_reproduced_fixed_and_pinned() {
    let endings = ["fuzz 1", "repro 1", "generate 0", "repro 1", "repro 0", "fuzz 0"];
    assert_eq!(follow("fuzz-and-reproduce.md"), endings);
}

#[test]
#[ignore = "it builds many times, so workflows/nightly runs it"]
fn mutants_of_a_roslyn_analyzer_are_killed_through_trx() {
    assert_eq!(follow("qualify-mutations.md"), ["mutations 0", "mutations 0", "mutations 1"]);
}

#[test]
fn a_contract_is_refuted_and_then_proven() {
    assert_eq!(follow("verify-csharp.md"), ["check 5", "check 0", "setup 0", "check 5"]);
}
