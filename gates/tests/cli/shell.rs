//! What every command has in common.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::project::{Project, Run};

#[test]
fn the_binary_finds_the_supplied_z3_by_itself() {
    let z3 = format!("(Z3 {})", sharpgate_z3::loaded_version());
    Project::new().gates(&["--version"]).exits(0).says(&z3);
}

#[test]
fn bash_completes_commands_and_the_values_of_options() {
    let project = Project::new();
    project.write("completions", project.gates(&["completions", "bash"]).exits(0).stdout);
    let completed = |words: &str| {
        let script = format!(
            r#". ./completions; COMP_WORDS=(gates {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _gates gates "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let mut bash = Command::new("bash");
        Run::from(bash.args(["-c", &script]).current_dir(project.path("")).output().unwrap()).stdout
    };
    assert_eq!(completed("meta"), "metamorph\n");
    assert_eq!(completed("fuzz --mode neg"), "negative\n");
}

#[test]
fn bad_usage_exits_2_and_still_gives_json() {
    let project = Project::new();
    for arguments in [
        &["--format", "json", "nonsense"][..],
        &["check", "--format=json"],
        &["check", ".", "--jobs", "0", "--format", "json"],
        &["check", "missing.cs", "--format", "json"],
    ] {
        let json = project.gates(arguments).exits(2).says("error: ").json();
        assert_eq!(json["status"], "incomplete");
        assert_eq!(json["error"]["kind"], "input");
    }
    assert_eq!(project.gates(&["nonsense"]).exits(2).stdout, "");
}

#[test]
fn closed_pipes_leave_the_exit_code_alone() {
    let closed = || std::io::pipe().unwrap().1;
    let project = Project::new();
    let mut command = project.command(&["check", "missing.cs", "--format", "json"]);
    assert_eq!(command.stdout(closed()).stderr(closed()).status().unwrap().code(), Some(2));
}

#[test]
fn a_result_that_cannot_be_written_is_incomplete() {
    let project = Project::new();
    let mut command = project.command(&["check", "missing.cs", "--format", "json"]);
    let output = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
    Run::from(output).exits(3).says("cannot write the result");
}

#[test]
fn ctrl_c_ends_a_command_that_never_looks_up() {
    let project = Project::new();
    let fifo = project.path("stuck.cs");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let mut command = project.command(&["check", "stuck.cs", "--format", "json"]);
    let gates = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Opening returns once `gates` has opened the other end, where it then waits for text.
    let _writer = File::create(&fifo).unwrap();
    let interrupt = format!("kill -s INT {}", gates.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let json = Run::from(gates.wait_with_output().unwrap()).exits(4).json();
    assert_eq!(json["status"], "incomplete");
    assert_eq!(json["error"]["kind"], "interrupted");
}

#[test]
fn an_error_goes_to_standard_error_without_control_characters() {
    let project = Project::new();
    project.write("a\u{1b}[2J\u{9b}.cs", "class {");
    let text = project.gates(&["check", "."]).exits(2);
    assert_eq!(text.stdout, "");
    assert!(text.stderr.starts_with("error: a\u{fffd}[2J\u{fffd}.cs:1:"), "{}", text.stderr);
    project.gates(&["check", ".", "--format", "json"]).exits(2).says(r"a\u001b[2J\u009b.cs:1:");
}

#[test]
fn bad_usage_withdraws_the_log_of_check_and_of_no_other_command() {
    let project = Project::new();
    for (line, left) in [
        ("check --unknown A.cs --sarif a.sarif --format=json", ""),
        ("--unknown --format json check --sarif=a.sarif", ""),
        ("metamorph check --sarif a.sarif --format json", "log"),
        ("check --format json --unknown -- --sarif a.sarif", "log"),
    ] {
        let run = project.write("a.sarif", "log").gates(&Vec::from_iter(line.split(' ')));
        assert_eq!(run.exits(2).json()["status"], "incomplete");
        assert_eq!(project.text_of("a.sarif"), left, "{line}");
    }
}
