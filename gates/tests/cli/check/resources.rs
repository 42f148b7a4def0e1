//! Budgets, the cache and publication, as options.

use super::{MATH, check, class, each};
use crate::project::Project;

#[test]
fn a_budget_reaches_the_solver_and_one_that_makes_no_sense_is_refused() {
    let hard = "static void M(int x, int y) { Contract.Ensures((x & y) + (x | y) == x + y); }";
    let reason = |budget| each("reason", &check(class("A", hard), &["--format=json", budget]));
    assert_eq!(reason("--query-rlimit=3000000"), ["None"]);
    assert_eq!(reason("--query-rlimit=1"), ["ResourceLimit"]);
    for (option, words) in [
        ("--query-rlimit=0", "zero"),
        ("--method-rlimit=5", "a query's rlimit, 3000000, is more than a method's, 5"),
        ("--method-milliseconds=300001", "is more than the project's"),
        ("--grace-milliseconds=300001", "is more than the longest"),
    ] {
        check(MATH, &[option]).exits(2).says(words);
    }
}

#[test]
fn a_run_that_requires_proof_leaves_the_cache_alone() {
    let project = Project::new();
    project.write("A.cs", MATH);
    let hits = |profile| {
        let run = project.gates(&["check", ".", "--cache=cache", "--format=json", profile]);
        run.exits(5).json()["run"]["cache"]["hits"].clone()
    };
    assert_eq!(
        ["--profile=advisory", "--profile=advisory", "--profile=strict"].map(hits),
        [0, 1, 0]
    );
}

#[test]
fn a_result_is_left_only_by_a_run_that_verified() {
    let project = Project::new();
    project.write("A.cs", MATH).write("folder/B.txt", "");
    for (option, code) in [("Gone.cs", 2), ("--profile=off", 0), ("--sarif=folder", 3)] {
        project.gates(&["check", "A.cs", "--publish=out"]).exits(5);
        assert!(project.path("out/result.json").exists());
        project.gates(&["check", "A.cs", "--publish=out", option]).exits(code);
        assert!(!project.path("out/result.json").exists(), "a result is left with {option}");
    }
}
