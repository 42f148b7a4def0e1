//! Profiles, policies and exit codes.

use super::{JSON, check, class, diagnostics, each};

pub(super) const PROVEN: &str = "[DoesNotThrow] static int Same(int x) => x;";
pub(super) const UNKNOWN: &str = "[DoesNotThrow] static void Call(System.Action work) => work();";
pub(super) const REFUTED: &str = "[DoesNotThrow] static int Inverse(int x) => 1 / x;";
pub(super) const BAD_CALL: &str =
    "static void Take([Positive] int x) {} static void Give() => Take(0);";
const OPEN_CALL: &str =
    "static void Take([Positive] int x) {} static void Give() => Take(Unseen.X);";

/// The exit code, then the diagnostics.
fn ending(members: &[&str], options: &str) -> String {
    let options = Vec::from_iter(JSON.iter().copied().chain(options.split_whitespace()));
    let run = check(class("A", &members.join("\n")), &options);
    format!("{} {}", run.code.unwrap(), diagnostics(&run)).trim_end().to_owned()
}

#[test]
fn the_verify_policy_weighs_an_unknown_claim() {
    for (options, expected) in [
        ("", "0 SP0047:Info:3 SP0047:Info:3"),
        ("--verify-policy warn-on-unknown", "0 SP0047:Info:3 SP0047:Warning:3"),
        ("--verify-policy require-proven", "6 SP0047:Info:3 SP0047:Error:3"),
        ("--profile strict", "6 SP0047:Info:3 SP0047:Error:3"),
        ("--profile strict --verify-policy advisory", "0 SP0047:Info:3 SP0047:Info:3"),
    ] {
        assert_eq!(ending(&[PROVEN, UNKNOWN], options), expected, "with `{options}`");
    }
    assert_eq!(ending(&[PROVEN], "--profile strict"), "0");
}

#[test]
fn the_run_has_one_report_of_all_that_is_incomplete() {
    let methods = String::from_iter((0..7).map(|n| UNKNOWN.replace("Call", &format!("M{n}"))));
    let run = check(class("A", &methods), &["--profile", "strict"]).exits(6);
    run.says("error[SP0047]: Verification is incomplete for 'M0' (")
        .says(") and 2 more.")
        .says("; 1 error");
}

#[test]
fn a_refutation_comes_before_an_unmet_policy() {
    assert!(ending(&[UNKNOWN, REFUTED], "--profile strict").starts_with("5 "), "refuted first");
    let run = check(class("A", UNKNOWN), &["--profile=strict", "--format=json"]).exits(6);
    assert_eq!(run.json()["status"], "failed");
    assert_eq!(run.json()["policy"]["verify_policy"], "require-proven");
    assert_eq!(each("outcome", &run), ["Unknown"]);
}

#[test]
fn a_call_counts_unless_it_is_only_to_be_reported() {
    assert_eq!(ending(&[BAD_CALL], ""), "5 SP0027:Warning:2");
    assert_eq!(ending(&[BAD_CALL], "--profile strict --call-sites report"), "0 SP0027:Warning:2");
    assert_eq!(ending(&[OPEN_CALL], ""), "0");
    assert_eq!(ending(&[OPEN_CALL], "--profile strict"), "6 SP0047:Error:2");
    assert_eq!(ending(&[OPEN_CALL], "--profile strict --call-sites report"), "0");
    assert_eq!(ending(&[REFUTED], "--call-sites report"), "5 SP0046:Info:2");
}

#[test]
fn off_checks_nothing_and_says_so() {
    check("not C#", &["--profile", "off"]).exits(0).says("off, so nothing was verified");
}

#[test]
fn checked_sets_the_context_outside_unchecked() {
    let next = |body| format!("[DoesNotThrow] static int Next(int x) => {body};");
    assert_eq!(ending(&[&next("x + 1")], ""), "0");
    assert_eq!(ending(&[&next("x + 1")], "--checked"), "5 SP0046:Info:2");
    assert_eq!(ending(&[&next("unchecked(x + 1)")], "--checked"), "0");
}

const ASSUMING: &str = "static void M(int x) { Contract.Assume(x > 1); Contract.Ensures(x > 0); }";

#[test]
fn the_assumption_policy_weighs_what_is_assumed_or_trusted() {
    let trusted = "[SharpProofTrusted(\"read\"), EffectContract(SharpProofEffect.None, Complete = true)] \
                   static extern void Native();";
    for (options, expected) in [
        ("", "0 SP0048:Info:3"),
        ("--assumption-policy warn", "0 SP0048:Warning:3"),
        ("--assumption-policy error", "6 SP0048:Error:3"),
        ("--profile strict", "6 SP0048:Error:3"),
        ("--profile strict --assumption-policy allow", "0 SP0048:Info:3"),
    ] {
        assert_eq!(ending(&[PROVEN, ASSUMING, trusted], options), expected, "with `{options}`");
    }
    assert_eq!(ending(&[trusted], "--profile strict"), "6 SP0048:Error:2");
    let listed = &check(class("A", ASSUMING), JSON).json()["assumptions"][0];
    assert_eq!([&listed["kind"], &listed["method"]], ["UserAssume", "M"]);
}

#[test]
fn features_choose_the_claims_and_the_assumptions() {
    assert_eq!(ending(&[REFUTED, ASSUMING], "--features contracts"), "0 SP0048:Info:3");
    assert_eq!(ending(&[PROVEN, ASSUMING, BAD_CALL], "--features effects --profile strict"), "0");
}

#[test]
fn a_malformed_contract_fails_under_every_policy() {
    assert!(
        ending(&["static void M([InRange(2, 1)] int x) {}"], "").starts_with("6 SP0024:Error:2")
    );
    assert!(ending(&[PROVEN], "--define SHARPPROOF_CONTRACTS").starts_with("6 SP0025:Error:1"));
}
