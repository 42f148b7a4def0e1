//! Runs the commands of `docs/guide.md`.

use std::path::Path;
use std::process::Command;

use crate::project::{Project, Run};

/// The `console` blocks, as commands with the lines that each must print.
fn steps(guide: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = guide.split("```console\n").skip(1).map(|it| it.split_once("```").unwrap().0);
    let mut steps: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => steps.push((command, Vec::new())),
            None => steps.last_mut().unwrap().1.push(line),
        }
    }
    steps
}

#[test]
fn the_guide_goes_from_init_to_a_finding_to_a_green_gate() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let guide = std::fs::read_to_string(root.join("docs/guide.md")).unwrap();
    let project = Project::new();
    let mut folder = project.write("checkout/README.md", "").path("checkout");
    sharpgate_support::symlink(&root.join("examples"), &folder.join("examples")).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_gates")).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let mut codes = Vec::new();
    for (command, lines) in steps(&guide) {
        if let Some(target) = command.strip_prefix("cd ") {
            folder.push(target);
            continue;
        }
        let code = command.split_once("# exits ").map_or(0, |it| it.1.parse().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&folder).env("PATH", &path);
        let run = Run::from(shell.output().unwrap()).exits(code);
        lines.iter().flat_map(|line| line.split("...")).fold(run, Run::says);
        codes.extend(command.starts_with("gates metamorph").then_some(code));
    }
    assert_eq!(codes, [1, 0]);
}
