//! `--detect-with fuzz`, with a script in place of the fuzzer and then with the real one.

use super::*;

/// Only the mode `late` notices a mutant.
const FUZZER: &str = r#". ./code.sh
echo "$4 $6 $7 $8 $b$c" >>"$CALLS"
[ "$4 $6 $b" = "late 0 2" ] && found='{"signature": "wrong/b", "case": 4}'
echo "{\"cases\": 10, \"findings\": [$found]}"
[ -z "$found" ]
"#;

fn with_fuzzer(gates: &str, modes: &str, seconds: u32) -> Project {
    let project = Project::with_mutants();
    let table = format!("build = ['true']\ngates = {gates}\nmodes = {modes}\nseconds = {seconds}");
    project.write("gates.toml", format!("{CONFIG}[mutations.fuzz]\n{table}\n"));
    project.write("fuzz.sh", FUZZER);
    project
}

fn with_script() -> Project {
    with_fuzzer("['sh', 'fuzz.sh']", "['early', 'late']", 60)
}

#[test]
fn a_semantic_mutant_gets_the_cases_on_which_the_baseline_was_quiet() {
    let project = with_script();
    let flags = format!("{} --detect-with fuzz --format json", project.committed());
    let answer = project.mutations(&flags).exits(0).json();
    assert_eq!(column(&answer, "outcome"), ["b detected"]);
    assert_eq!(column(&answer, "detail"), ["b wrong/b with --mode late --seed 0 --case 4"]);
    assert_eq!(answer["mutations"][0]["fuzz"]["cases"], 20);
    let turns = ["early 0", "late 0"];
    let baseline = turns.map(|it| format!("{it} --seconds 30 11"));
    let mutated = turns.map(|it| format!("{it} --cases 10 21"));
    assert_eq!(project.take_calls(), [baseline, mutated].concat());
    assert!(answer["qualifies"] == false && !project.path(EVIDENCE).exists());
}

#[test]
fn misses_are_listed_and_fail_below_the_floor() {
    let project = with_script();
    project.replace(CATALOG, "c=3 a=2\"", "c=3\"\nsemantic = true");
    let run = || project.mutations("--working-tree --detect-with fuzz");
    run().exits(1).says("survived: sums/c").says("found 1 of 2");
    project.write("gates.toml", project.text_of("gates.toml") + "minimum-percent = 50");
    run().exits(0).says("survived: sums/c");
    project.replace(CATALOG, "c=3", "exit 1");
    run().exits(0).says("crashed: sums/c");
    project.replace(CATALOG, "c=1", "c=9");
    run().exits(1).says("target-missing: sums/c");
}

#[test]
fn a_finding_without_the_mutant_detects_nothing() {
    let project = with_script();
    project.replace("fuzz.sh", "late 0 2", "late 0 1");
    project.mutations("--working-tree --detect-with fuzz").exits(1).says("baseline-failed");
}

#[test]
fn the_real_fuzzer_takes_these_arguments_and_gets_no_pinned_finding() {
    let gates = format!("['sh', 'real.sh', '{}']", env!("CARGO_BIN_EXE_gates"));
    let project = with_fuzzer(&gates, "['positive']", 1);
    project.write("real.sh", "exec \"$@\" --no-dotnet --size 100 --jobs 1");
    project.write("fuzz/regressions/broken/finding.json", "reading this would be an error");
    project.mutations("--working-tree --detect-with fuzz").exits(1).says("no finding in");
}
