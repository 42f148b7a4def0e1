//! Each way in which a mutant can fail to be killed.

use super::*;

const LIBRARY: &str = r#"fn double(x: i32) -> i32 { x * 2 }
fn spare() -> i32 { 7 + 7 }
#[test]
fn doubles() {
    println!("three doubles");
    assert!(double(0) == 0, "zero stays");
    assert!(double(3) == 6, "three doubles");
}
#[test]
fn fails() { panic!("three doubles") }
#[test]
#[ignore]
fn skipped() {}
"#;

/// Name, target, replacement, the rest of its table, and its outcome.
const ROWS: [[&str; 5]; 13] = [
    ["a", "x * 2", "x * 3", "", "killed"],
    ["b", "x * 2", "x + x", "", "survived"],
    ["c", "x * 2", "x + 3", "", "wrong-failure"],
    ["d", "x * 2", "x + 4", "assertion = 'doubles'", "wrong-failure"],
    ["e", "x * 2", "std::process::abort()", "", "crashed"],
    ["f", "x * 2", "std::process::exit(0)", "", "crashed"],
    ["g", "x * 2", "x * y", "", "build-failed"],
    ["h", "x * 9", "x", "", "target-missing"],
    ["i", "7", "8", "", "target-ambiguous"],
    ["j", "x * 2", "x * 4", "test = 'double'", "no-test"],
    ["k", "x * 2", "x * 5", "test = 'skipped'", "no-test"],
    ["l", "x * 2", "x * 6", "test = 'fails'", "baseline-failed"],
    ["m", "x * 2", "x * 7", "file = 'unused.rs'", "not-exercised"],
];

#[test]
fn each_is_told_apart_with_a_real_compiler_and_test_harness() {
    let project = Project::new();
    let config = r#"[mutations]
        build = ["rustc", "--test", "-Cprefer-dynamic", "-Crpath", "lib.rs", "-o", "{build}/tests"]
        test = ["{build}/tests", "--exact", "{test}"]
        results = "libtest""#;
    let head =
        "schema-version = 1\nfile = 'lib.rs'\ntest = 'doubles'\nassertion = 'three doubles'\n";
    let tables = ROWS.map(|[name, find, replace, rest, _]| {
        format!("[mutant.{name}]\nfind = '{find}'\nreplace = '{replace}'\n{rest}\n")
    });
    project.write("gates.toml", config).write(CATALOG, head.to_owned() + &tables.concat());
    project.write("lib.rs", LIBRARY).write("unused.rs", LIBRARY);
    let answer =
        project.mutations(&format!("{} --format json", project.committed())).exits(1).json();
    assert_eq!(column(&answer, "outcome"), ROWS.map(|row| format!("{} {}", row[0], row[4])));
    assert_eq!(project.json_of(EVIDENCE)["status"], "failed");

    let unbuilt = &answer["mutations"][6];
    assert!(project.text_of(unbuilt["log"].as_str().unwrap()).contains("cannot find value `y`"));
    let repro = unbuilt["repro"].as_str().unwrap().strip_prefix("gates mutations").unwrap();
    project.mutations(repro).exits(1).says("build-failed: sums/g").says("0 of 1");
}

/// The outcome of the mutant `b`, which alone fails the run.
#[track_caller]
fn outcome_of(replacement: &str, settings: &str) -> String {
    let project = Project::with_mutants();
    project.write("gates.toml", format!("{CONFIG}{settings}")).replace(CATALOG, "b=2", replacement);
    let answer = project.mutations("--working-tree --name sums/b --format json").exits(1).json();
    answer["mutations"][0]["outcome"].as_str().unwrap().to_owned()
}

#[test]
fn a_test_that_hangs_or_swells_is_not_a_kill() {
    assert_eq!(outcome_of("b=2; sleep 600", "minimum-test-seconds = 1"), "timed-out");
    let swells = "b=2; x=$(yes | head -c 300000000); sleep 600";
    assert_eq!(outcome_of(swells, "test-memory-mib = 40"), "out-of-memory");
}

#[test]
fn a_report_counts_only_if_it_is_this_runs_and_the_command_ends_in_order() {
    assert_eq!(outcome_of("b=2; exit", ""), "crashed");
    assert_eq!(outcome_of("b=2; trap 'kill -9 $$' EXIT", ""), "crashed");
    assert_eq!(outcome_of("b=2; trap 'exit 139' EXIT", ""), "crashed");
    assert_eq!(outcome_of("b=1; trap 'exit 1' EXIT", ""), "crashed");
}

#[test]
fn another_tests_failure_is_not_a_kill() {
    assert_eq!(outcome_of("b=1 a=2; set -- a $2", ""), "wrong-failure");
}

#[test]
fn a_test_that_fails_on_what_it_left_behind_or_has_a_namesake_kills_nothing() {
    let refused = |old: &str, new: &str| {
        let project = Project::with_mutants();
        project.replace("test.sh", old, new).mutations("--working-tree --name sums/b").exits(1)
    };
    refused("eval", "[ -e ../left ] && b=2; : >../left\neval").says("on its second run");
    refused("</testsuite>", "<testcase classname='Other' name='b'/></testsuite>")
        .says("b is ambiguous: it names Other.b and Sums.b");
}

#[test]
fn a_test_that_was_only_slow_once_is_tried_again() {
    let project = Project::with_mutants();
    project.write("gates.toml", format!("{CONFIG}minimum-test-seconds = 1"));
    project.replace(CATALOG, "b=2", "b=2; [ -e slept ] || { : >slept; sleep 600; }");
    project.mutations("--working-tree --name sums/b").exits(0);
}

#[test]
fn one_survivor_fails_a_run_of_kills() {
    let project = Project::with_mutants();
    project.replace(CATALOG, "c=3 a=2", "c=3");
    project.mutations(&project.committed()).exits(1).says("survived: sums/c").says("2 of 3");
    assert_eq!(project.json_of(EVIDENCE)["qualifies"], false);
}

#[test]
fn a_missing_tool_leaves_the_run_incomplete() {
    let project = Project::with_mutants();
    project.replace("gates.toml", r#""sh", "-n""#, r#""no-such-compiler""#);
    project.mutations(&project.committed()).exits(3).says("`no-such-compiler` was not found");
    assert_eq!(project.json_of(EVIDENCE)["status"], "incomplete");
}
