//! Each Refuted claim is broken by its counterexample, and no Proven claim by any input tried.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use sharpgate_oracles::confirm::{self, Verdict};
use sharpgate_oracles::dotnet::{
    Allocation, Call, Check, CheckResult, ClauseKind, Options, Outcome as Ending, Ran, Sources,
};
use sharpgate_verifier::{ClaimKind, ClaimResult, Outcome, Vacuity, verify};

use super::{File, SEEDS, accesses, assert_none, repository, run_all};
use crate::program;

const DRAWS: usize = 160;

/// How many distinct inputs must put a Proven claim to the test, if it has that many.
const FEWEST_TESTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Test {
    /// The input is not admitted, or the run ends before the claim has anything to say.
    Void,
    Kept,
    Broken,
}

fn claims(file: &File) -> Vec<ClaimResult> {
    verify(&file.code, &sharpgate_verifier::Options::default()).claims
}

fn test(file: &File, claim: &ClaimResult, calls: &[Call]) -> Result<Vec<Test>, String> {
    // Measuring allocation costs more than all the rest.
    let allocation = matches!(claim.kind, ClaimKind::ZeroAllocations | ClaimKind::EffectContract);
    let options = Options { allocation, ..Options::CLAIMS };
    let ran = run_all(&[program(file.text(), calls.to_vec())], options).remove(0);
    let ran = ran.map_err(|failure| failure.to_string())?;
    let accesses = match claim.kind {
        ClaimKind::Pure | ClaimKind::EffectContract => accesses::observe(file, calls),
        _ => vec![BTreeSet::new(); calls.len()],
    };
    let text = &file.text()[claim.site.span.range()];
    Ok(accesses.iter().enumerate().map(|(call, it)| judge(claim, text, &ran, call, it)).collect())
}

/// `text` is the claim as written, from which an attribute's permissions are read.
fn judge(
    claim: &ClaimResult,
    text: &str,
    ran: &Ran,
    call: usize,
    accesses: &BTreeSet<String>,
) -> Test {
    let trace = ran.traces[call].as_ref().unwrap();
    let (ensures, entry): (Vec<&Check>, Vec<_>) =
        trace.own.iter().partition(|check| check.kind == ClauseKind::Ensures);
    if entry.iter().any(|check| check.result != CheckResult::Held) {
        return Test::Void;
    }
    let lists = |name: &str| text.split(|it: char| !it.is_alphanumeric()).any(|word| word == name);
    let (throws, throws_unlisted) = match &ran.debug[call].outcome {
        Ending::Returned(_) => (false, false),
        Ending::Threw { type_name, bases } => {
            let mut names = bases.iter().chain([type_name]).filter_map(|it| it.rsplit('.').next());
            (true, !names.any(lists))
        }
    };
    let allocates = ran.allocations.get(call) == Some(&Allocation::Allocated);
    let is_broken = match claim.kind {
        ClaimKind::Postcondition => {
            let site = claim.site.start..claim.site.end;
            match ensures.iter().find(|it| site.contains(&it.position)).map(|it| it.result) {
                Some(CheckResult::Held) => false,
                Some(CheckResult::False) => true,
                // A clause that throws is neither a proof nor a counterexample.
                Some(CheckResult::Threw) if claim.outcome == Outcome::Proven => true,
                _ => return Test::Void,
            }
        }
        ClaimKind::Precondition => trace.callees.iter().any(|check| {
            (check.kind, check.call_site) == (ClauseKind::Requires, Some(claim.site.start))
        }),
        ClaimKind::Pure => {
            let is_impure = |it: &String| it.starts_with("Writes") || it == "ReadsStaticState";
            trace.locked || accesses.iter().any(is_impure)
        }
        ClaimKind::ZeroAllocations => allocates,
        ClaimKind::DoesNotThrow => throws,
        ClaimKind::AllowedExceptions => throws_unlisted,
        ClaimKind::AllowedCapabilities => trace.locked && !lists("Synchronization"),
        ClaimKind::EffectContract => {
            let others =
                [("Allocates", allocates), ("Throws", throws), ("Synchronizes", trace.locked)];
            accesses.iter().any(|it| !lists(it)) || others.iter().any(|it| it.1 && !lists(it.0))
        }
    };
    let is_about_throwing = claim.kind == ClaimKind::AllowedExceptions;
    match is_broken {
        true => Test::Broken,
        false if throws && !is_about_throwing => Test::Void,
        false => Test::Kept,
    }
}

fn confirm_refutation(file: &File, claim: &ClaimResult) -> Result<(), String> {
    // A call that is made of values cannot pass one variable twice.
    if file.claimant(claim).parameters.iter().any(|it| it.is_by_reference()) {
        let files = vec![(file.tree().path(), file.text())];
        let sources = Sources { files, defines: &[], is_checked: false, references: &[] };
        let run = confirm::all(&mut crate::host(), &sources, &[claim]).unwrap().remove(0);
        return (run.verdict == Verdict::Confirmed).then_some(()).ok_or(format!("is {run:?}"));
    }
    match file.counterexample(claim).and_then(|call| test(file, claim, &[call])).as_deref() {
        Ok([Test::Broken]) => Ok(()),
        other => Err(format!("is not broken by {:?}: {other:?}", claim.model)),
    }
}

fn confirm_proof(file: &File, claim: &ClaimResult) -> Result<(), String> {
    let calls = file.draw_calls(file.claimant(claim), DRAWS);
    let tests = test(file, claim, &calls)?;
    if let Some(call) = tests.iter().position(|&it| it == Test::Broken) {
        return Err(format!("is broken by {:?}", calls[call]));
    }
    let kept = tests.iter().filter(|&&it| it == Test::Kept).count();
    match claim.vacuity {
        Vacuity::None if kept >= FEWEST_TESTS.min(calls.len()) => Ok(()),
        Vacuity::None => Err(format!("is put to the test by only {kept} inputs")),
        _ if kept == 0 => Ok(()),
        _ => Err(format!("is called vacuous, but {kept} inputs put it to the test")),
    }
}

/// What running the file has against its label and against the verifier's answers.
fn faults(file: &File, label: &str) -> Vec<String> {
    let claims = claims(file);
    let mut faults = Vec::new();
    for claim in &claims {
        let mut note = |result: Result<(), String>| {
            faults.extend(result.err().map(|fault| format!("{}: {} {fault}", file.name, claim.id)));
        };
        if label == "Proven" || claim.outcome == Outcome::Proven {
            note(confirm_proof(file, claim));
        }
        if claim.outcome == Outcome::Refuted {
            note(confirm_refutation(file, claim));
        }
    }
    let is_refuted = claims.iter().any(|claim| claim.outcome == Outcome::Refuted);
    if claims.is_empty() || label == "Refuted" && !is_refuted {
        faults.push(format!("{}: nothing bears out the label {label}", file.name));
    }
    faults
}

#[test]
fn every_expected_verdict_is_borne_out() {
    let labels = fs::read_to_string(repository(SEEDS).join("labels.json")).unwrap();
    let labels: serde_json::Value = serde_json::from_str(&labels).unwrap();
    let (mut found, mut counts) = (Vec::new(), BTreeMap::<_, usize>::new());
    for seed in File::all_in(SEEDS) {
        let label = labels["labels"][&seed.name]["expectedVerdict"].as_str().unwrap();
        found.extend(faults(&seed, label));
        *counts.entry(label).or_default() += 1;
    }
    assert_none(&found);
    assert!(counts["Proven"] >= 25 && counts["Refuted"] >= 25, "{counts:?}");
}

#[test]
fn every_counterexample_for_the_truth_files_breaks_its_claim() {
    let (mut found, mut count) = (Vec::new(), 0);
    for file in File::all_in("verifier/core/tests/truth") {
        for claim in claims(&file).iter().filter(|claim| claim.outcome == Outcome::Refuted) {
            let fault = confirm_refutation(&file, claim).err();
            found.extend(fault.map(|fault| format!("{}: {} {fault}", file.name, claim.id)));
            count += 1;
        }
    }
    assert_none(&found);
    assert!(count >= 40, "only {count} counterexamples");
}

#[test]
fn a_wrong_label_is_caught_for_every_kind_of_claim() {
    for name in ["P08", "C02", "E04", "E06", "E08", "E11", "E15", "E17", "E19", "E21"] {
        let faults = faults(&File::seed(name), "Proven").concat();
        assert!(faults.contains("is broken by"), "{name}: {faults}");
    }
    assert_eq!(faults(&File::seed("P01"), "Refuted"), ["P01: nothing bears out the label Refuted"]);
}

#[test]
fn a_counterexample_that_is_harmless_or_not_admitted_is_caught() {
    let seed = File::seed("P02");
    for (low, high, expected) in [("1", "3", "Kept"), ("4", "0", "Void"), ("1", "3L", "CS0266")] {
        let model = vec![("low".into(), low.into()), ("high".into(), high.into())];
        let claim = ClaimResult { model, ..claims(&seed).remove(0) };
        let fault = confirm_refutation(&seed, &claim).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn a_proof_that_no_input_tests_is_caught() {
    let seed = File::seed("P13");
    let claim = ClaimResult { vacuity: Vacuity::None, ..claims(&seed).remove(0) };
    assert_eq!(confirm_proof(&seed, &claim).unwrap_err(), "is put to the test by only 0 inputs");
}
