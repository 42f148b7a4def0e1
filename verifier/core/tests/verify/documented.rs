//! One case for each kind of example in SharpProof's own README, with the result that it states.

use sharpgate_verifier::{AssumptionKind, Features, Options, Outcome, Report, Severity};

use crate::verify_files;

fn verify(members: &str, features: Features) -> Report {
    let source = format!(
        "using System.Runtime.InteropServices; using SharpProof.Attributes;
        public static class Example {{ {members} }}"
    );
    verify_files(&[("example.cs", &source)], &Options::default().features(features))
}

fn outcomes(report: &Report) -> Vec<Outcome> {
    report.claims.iter().map(|claim| claim.outcome).collect()
}

#[test]
fn a_method_without_effects_keeps_all_four_attributes() {
    let members = "[DoesNotThrow, ZeroAllocations, EnforcePure]
        [AllowedCapabilities(SharpProofCapability.None)]
        public static long Echo(long signal) => signal;";
    for features in [Features::Effects, Features::All] {
        let report = verify(members, features);
        assert_eq!((outcomes(&report), report.diagnostics), (vec![Outcome::Proven; 4], Vec::new()));
    }
    assert_eq!(verify(members, Features::Contracts), Report::default());
}

#[test]
fn a_native_call_needs_both_trust_and_a_complete_contract() {
    let members = |trust: &str, is_complete: bool| {
        format!(
            "[DllImport(\"sensors\")] {trust}
            [EffectContract(SharpProofEffect.ReadsAmbientState,
                IsDeterministic = true, PreconditionFree = true, Complete = {is_complete})]
            public static extern int Temperature();
            [DoesNotThrow] public static bool IsFreezing() => Temperature() < 0;"
        )
    };
    let trust = "[SharpProofTrusted(\"The driver only reads a register.\")]";
    let report = verify(&members(trust, true), Features::All);
    assert_eq!(outcomes(&report), [Outcome::Proven; 2]);
    assert_eq!(report.diagnostics, []);
    assert_eq!(report.reliances[0].kind, AssumptionKind::TrustedBoundary);
    for (trust, is_complete) in [(trust, false), ("", true)] {
        let report = verify(&members(trust, is_complete), Features::All);
        assert_eq!(outcomes(&report), [Outcome::Unknown; 2]);
    }
}

#[test]
fn a_constant_that_breaks_a_precondition_is_a_warning() {
    let members = "public static void Sleep(int seconds) { Contract.Requires(seconds > 0); }
        public static void Rewind() { Sleep(-30); }";
    for features in [Features::Contracts, Features::All] {
        let diagnostics = verify(members, features).diagnostics;
        let found = Vec::from_iter(diagnostics.iter().map(|it| (it.id, it.severity)));
        assert_eq!(found, [("SP0027", Severity::Warning)]);
    }
    assert_eq!(verify(members, Features::Effects), Report::default());
}

#[test]
fn a_postcondition_over_two_returns_is_proven() {
    let members = "public static bool Signal(bool isManual, bool lever, bool sensor) {
            Contract.Ensures((isManual ? lever : sensor) == Contract.Result<bool>());
            if (!isManual) return sensor;
            return lever;
        }";
    assert_eq!(outcomes(&verify(members, Features::All)), [Outcome::Proven]);
    let swapped = members.replace("!isManual", "isManual");
    assert_eq!(outcomes(&verify(&swapped, Features::All)), [Outcome::Refuted]);
}
