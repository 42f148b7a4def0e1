//! What counts as a kill. The mutant is a file of results, which the test command hands on.

use std::fs;

use sharpgate_mutations::{Outcome, Runner, Settings, Tree, Workspace, catalog};

/// The outcome when the test `sums` must fail with `assertion`, and the results go from `before`
/// to `after`.
fn outcome(format: &str, [before, after]: [&str; 2], assertion: &str) -> Outcome {
    let settings = format!(
        "catalog = '.'\nworkspace = 'work'\nresults = '{format}'\nbuild = ['true']\n\
         test = ['sh', '-c', 'tee \"$0\" <results', '{{report}}']"
    );
    let mutant = format!(
        "schema-version = 1\n[mutant.a]\nfile = 'results'\nfind = {before:?}\n\
         replace = {after:?}\ntest = 'sums'\nassertion = {assertion:?}"
    );
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("sums.toml"), mutant).unwrap();
    fs::write(root.path().join("results"), before).unwrap();
    let settings: Settings = toml::from_str(&settings).unwrap();
    let tree = Tree::of_working_tree(root.path()).unwrap();
    let mutant = &catalog::read(&tree, &settings).unwrap().mutants[0];
    let workspace = Workspace::open(&tree, &settings, root.path(), |_| ()).unwrap();
    Runner::after_baseline(workspace, &[mutant], |_| ()).unwrap().judge(mutant).unwrap().outcome
}

/// With the mutant, the test `name` has a `mark` that says "expected 1, but was 2".
fn junit(name: &str, mark: &str, assertion: &str) -> Outcome {
    let before = "<testsuite><testcase name='sums'/></testsuite>";
    let mark = format!("<{mark} message='expected 1, but was 2'/>");
    let after = format!("<testsuite><testcase name='{name}'>{mark}</testcase></testsuite>");
    outcome("junit", [before, &after], assertion)
}

#[test]
fn it_takes_every_part_of_the_assertion_in_order() {
    assert_eq!(junit("sums", "failure", "expected ... was 2"), Outcome::Killed);
    for assertion in ["expected ... was 3", "was 2 ... expected"] {
        assert_eq!(junit("sums", "failure", assertion), Outcome::WrongFailure, "{assertion}");
    }
}

#[test]
fn a_row_of_the_test_kills_and_a_test_with_a_longer_name_does_not() {
    assert_eq!(junit("sums(1)", "failure", "was 2"), Outcome::Killed);
    assert_eq!(junit("sums_twice", "failure", "was 2"), Outcome::WrongFailure, "a longer name");
}

#[test]
fn an_error_is_no_failed_assertion() {
    assert_eq!(junit("sums", "error", "was 2"), Outcome::WrongFailure, "an error");
}

#[test]
fn what_a_rust_test_printed_before_it_failed_does_not_count() {
    let before = "running 1 test\ntest sums ... ok\n\ntest result: ok.\n";
    let after = "running 1 test\ntest sums ... FAILED\n\nfailures:\n\n---- sums stdout ----\n\
                 adding\nthread 'sums' panicked at lib.rs:1:1:\noverflow\n\n\
                 failures:\n    sums\n\ntest result: FAILED.\n";
    let libtest = |assertion| outcome("libtest", [before, after], assertion);
    assert_eq!(libtest("overflow"), Outcome::Killed);
    assert_eq!(libtest("adding"), Outcome::WrongFailure, "printed text");
}
