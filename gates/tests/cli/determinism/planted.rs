use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use super::{GOLDEN, MANIFEST};
use crate::project::Project;

/// Its subject reports one diagnostic, whose `id` and `text` the fault may set. `$root` is the
/// project, and the arguments are the files.
fn project(fault: &str) -> Project {
    let script = format!(
        r#"root=$(dirname "$0") id=R1 text=steady
{fault}
printf '{{"version": "2.1.0", "runs": [{{"results": [
  {{"ruleId": "%s", "message": {{"text": "%s"}}}}]}}]}}' "$id" "$text"
"#
    );
    let project = Project::new();
    project
        .write(
            "gates.toml",
            "[subject]\nkind = 'command'\ncommand = ['sh', '{root}/tool', '{files}']",
        )
        .write("tool", script)
        .write("src/A.cs", "class A\n{\n    void F() {}\n    void G() {}\n}\n")
        .write("src/B.cs", "class B {}\n")
        .write(
            MANIFEST,
            "[scenarios.all]\ncompilation = 'src'\n[scenarios.each]\neach-file = 'src'",
        );
    project
}

/// The first word of each drill that finds something.
fn drills(project: &Project, arguments: &str) -> Vec<String> {
    let divergences = project.divergences(arguments);
    let mut words = Vec::from_iter(divergences.iter().map(|it| it[0].split(' ').next().unwrap()));
    words.dedup();
    words.into_iter().map(str::to_owned).collect()
}

#[test]
fn a_steady_subject_passes_with_only_the_stages_that_it_has() {
    let project = project(r#"text="in $1 and $PWD/A.cs""#);
    for action in ["record", "run", "torture"] {
        project.determinism(action).exits(0);
    }
    let golden: toml::Table = project.text_of(GOLDEN).parse().unwrap();
    let stages = golden["cases"]["each/A.cs"].as_table().unwrap();
    assert_eq!(Vec::from_iter(stages.keys()), ["result", "source"]);
}

#[test]
fn a_subject_that_never_repeats_itself_is_not_recorded_and_gets_a_bundle() {
    let project = project("text=$$");
    project.determinism("record").exits(1).says("gates determinism repro --case all");
    assert!(!project.path(GOLDEN).exists());
    assert_eq!(
        project.divergences("repro --case each/B.cs"),
        [["workers 1", "each/B.cs", "result"]]
    );
    let file = |name| format!("target/gates/determinism-repro-bundle/{name}");
    let divergence = &project.json_of(&file("divergence.json"))["divergence"];
    assert_eq!([&divergence["case"], &divergence["stage"]], ["each/B.cs", "result"]);
    assert_eq!(project.text_of(&file("input/B.cs")), "class B {}\n");
    let diff = project.text_of(&file("stage.diff"));
    assert!(diff.contains("\n-- R1 Warning") && diff.contains("\n+- R1 Warning"), "{diff}");

    project.replace("tool", "text=$$", "").determinism("repro").exits(0);
    assert!(!project.path(&file("")).exists(), "an old bundle would mislead");
}

#[test]
fn torture_finds_each_thing_that_a_subject_must_not_depend_on() {
    let faults = [
        ("text=$LC_ALL", "locale"),
        ("text=$TZ", "time"),
        (r#"text=$(echo "$1" | cksum)"#, "other"),
        (r#"text=$(cd ../.. && pwd | cksum)"#, "other"),
    ];
    for (fault, drill) in faults {
        assert_eq!(drills(&project(fault), "torture all"), [drill], "{fault}");
    }
    let race = r#"if mkdir "$root/busy"; then sleep 0.1; rmdir "$root/busy"; else text=raced; fi"#;
    assert_eq!(drills(&project(race), "torture each --jobs 1"), ["workers"]);
}

#[test]
fn converge_finds_each_order_that_a_subject_must_not_depend_on() {
    let faults = [
        (r#"id=$(basename "$1")"#, "all", "files"),
        (r#"id=$(grep -m1 -o "void ." A.cs)"#, "all", "members"),
        (
            r#"id=$(cat "$root/last"); case $1 in *A.cs) echo a;; esac >"$root/last""#,
            "each",
            "cases",
        ),
    ];
    for (fault, scenario, drill) in faults {
        let found = drills(&project(fault), &format!("converge {scenario} --rounds 1 --jobs 1"));
        assert_eq!(found[0], drill, "{fault}");
    }
}

#[test]
fn only_the_manifest_can_narrow_the_scope_of_evidence() {
    let project = project("text=$1");
    project.determinism("converge").exits(1).says("files shuffled");
    let evidence = "target/gates/determinism-converge.json";
    let failed = project.text_of(evidence);
    project.determinism("converge --scope verdicts").exits(2).says("--i-know-what-im-doing");
    project
        .determinism("converge --scope verdicts --i-know-what-im-doing")
        .exits(0)
        .says("warning");
    assert_eq!(project.text_of(evidence), failed);
    assert!(project.path("target/gates/determinism-converge-bundle/divergence.json").exists());
    project.replace(MANIFEST, "'src'", "'src'\nconverge-scope = 'verdicts'");
    project.determinism("converge").exits(0);
    assert_eq!(project.json_of(evidence)["status"], "passed");
}

#[test]
fn crashes_that_agree_do_not_pass() {
    let project = project("echo broken >&2; exit 9");
    for action in ["record", "torture", "converge"] {
        project.determinism(action).exits(1).says("crashed: it exited with code 9\nbroken");
    }
    assert!(!project.path(GOLDEN).exists());
}

#[test]
fn a_killed_run_withdraws_its_pass_and_leaves_no_process() {
    let project = project(
        r#"if [ -p "$root/pipe" ] && [ "$TZ" = Pacific/Kiritimati ]; then exec sleep 60 >"$root/pipe"; fi"#,
    );
    project.determinism("torture all").exits(0);
    assert!(Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
    let mut command = project.command(&["determinism", "torture", "all"]);
    let mut gates = command.env("TMPDIR", project.path("")).env("TZ", "UTC").spawn().unwrap();
    // Opening returns once the subject has opened the other end, and reading once it is gone.
    let mut pipe = File::open(project.path("pipe")).unwrap();
    gates.kill().unwrap();
    gates.wait().unwrap();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(pipe.read_to_end(&mut Vec::new()).is_ok()));
    assert_eq!(receiver.recv_timeout(Duration::from_secs(30)), Ok(true), "the subject lives on");
    assert_eq!(project.json_of("target/gates/determinism-torture.json")["status"], "incomplete");
}
