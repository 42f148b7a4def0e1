//! What the marked cases cannot show: spans, several files, features, suppression and reliances.

use sharpgate_verifier::{
    AssumptionKind, ClaimKind, Features, Location, Options, Outcome, Reason, Report, Severity,
};

use crate::{verify_files, verify_members};

const USING: &str = "using SharpProof.Attributes;";

fn verify(source: &str, features: Features) -> Report {
    verify_files(&[("a.cs", source)], &Options::default().features(features))
}

fn ids(report: &Report) -> Vec<&'static str> {
    report.diagnostics.iter().map(|diagnostic| diagnostic.id).collect()
}

fn text<'s>(source: &'s str, location: &Location) -> &'s str {
    &source[location.span.range()]
}

#[test]
fn errors_point_at_the_attribute_the_name_or_the_call() {
    let source = &format!(
        "{USING} [ContractFor(null)] static class A {{ }}
        interface I {{ void Missing(); void Wrong(); void Bare(); void Late(); }}
        [ContractFor(typeof(I))] static class B {{
            static int Wrong(I i) => Contract.Result<int>();
            static extern void Bare(I i);
            static void Late(I i) {{ ; Contract.Assume(true); }}
        }}
        [ContractFor(typeof(int))] class D {{ void M([InRange(1, 0)] int x) {{ }} }}"
    );
    let report = verify(source, Features::All);
    let found = report.diagnostics.iter().map(|it| (it.id, text(source, &it.location)));
    let expected = [
        ("SPCF0001", "ContractFor(null)"),
        ("SPCF0004", "Missing"),
        ("SPCF0005", "Wrong"),
        ("SP0024", "Contract.Result<int>()"),
        ("SPCF0007", "Bare"),
        ("SPCF0008", "Contract.Assume(true)"),
        ("SPCF0003", "ContractFor(typeof(int))"),
        ("SP0024", "InRange(1, 0)"),
    ];
    assert_eq!(Vec::from_iter(found), expected);
    assert!(report.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Error));
}

#[test]
fn a_companion_in_another_file_makes_claims_of_its_target() {
    let companion = &format!(
        "{USING} [ContractFor(typeof(C))] static class D {{
            static int M(int x) {{ Contract.Ensures(Contract.Result<int>() != 7); return 0; }} }}"
    );
    let mut files = [("target.cs", "class C { static int M(int y) => y; }"), ("d.cs", companion)];
    let report = verify_files(&files, &Options::default());
    let [claim] = &report.claims[..] else { panic!("{report:#?}") };
    assert_eq!((&*claim.callable.file, &*claim.site.file), ("target.cs", "d.cs"));
    assert!(text(companion, &claim.site).starts_with("Contract.Ensures"));
    assert_eq!(claim.model, [("y".to_owned(), "7".to_owned())]);
    files.reverse();
    assert_eq!(verify_files(&files, &Options::default()), report);
}

#[test]
fn a_copy_of_the_api_is_reported_and_counts_for_nothing() {
    let source = &format!(
        "{USING} class C {{
            static void Guarded(int x) {{ Contract.Requires(x > 0); }}
            [SharpProofSuppress(\"copy\"), DoesNotThrow] static int Loud(int x) => 1 / x;
            [SharpProofTrusted(\"copy\"), EffectContract(0, Complete = true)] static extern void E();
        }}
        [ContractFor(typeof(C))] static class Companion {{ }}
        namespace SharpProof.Attributes {{
            static class Contract {{ public static void Requires(bool b) {{ }} }}
            class ContractForAttribute(System.Type t) : System.Attribute {{ }}
            class SharpProofSuppressAttribute(string s) : System.Attribute {{ }}
            class SharpProofTrustedAttribute(string s) : System.Attribute {{ }}
        }}"
    );
    let report = verify(source, Features::All);
    let found = report.diagnostics.iter().map(|it| (it.id, text(source, &it.location)));
    let expected =
        [("SP0047", "Guarded"), ("SP0046", "Loud"), ("SP0047", "E"), ("SPCF0001", "Companion")];
    assert_eq!(Vec::from_iter(found), expected);
    assert_eq!(
        (&*report.claims[0].method, report.claims[0].outcome),
        ("Guarded", Outcome::Unknown)
    );
    assert_eq!(report.reliances, []);
}

#[test]
fn nothing_is_judged_where_clauses_would_run() {
    let plain = &format!("{USING} class C {{ [return: Positive] int M() => 1; }}");
    let defining = "#define SHARPPROOF_CONTRACTS\nclass D { }";
    let report = verify_files(&[("a.cs", plain), ("b.cs", defining)], &Options::default());
    assert_eq!(report.claims[0].reason, Reason::UnsupportedContract);
    assert_eq!(ids(&report), ["SP0047", "SP0025"]);
    assert_eq!(report.diagnostics[1].location.file, "b.cs");
    let withdrawn = format!("#define SHARPPROOF_CONTRACTS\n#undef SHARPPROOF_CONTRACTS\n{plain}");
    assert_eq!(verify(&withdrawn, Features::All).claims[0].outcome, Outcome::Proven);
}

#[test]
fn suppression_hides_diagnostics_and_changes_no_verdict() {
    let source = |[assembly, part, property, getter]: [&str; 4]| {
        format!(
            "{USING} {assembly} {part} partial class C {{ }}
            partial class C {{
                static int Need([Positive] int x) => x;
                {property} [DoesNotThrow] int P {{ {getter} get => 1 / Need(0); set => Need(1 / value); }}
            }}
            class D {{ [ZeroAllocations] object M() => new(); }}"
        )
    };
    let outcomes = |report: &Report| Vec::from_iter(report.claims.iter().map(|it| it.outcome));
    let loud = verify(&source([""; 4]), Features::All);
    assert_eq!(ids(&loud), ["SP0046", "SP0027", "SP0045"]);
    let on = "[SharpProofSuppress(\"known\")]";
    for (places, left) in [
        (["[assembly: SharpProofSuppress(\"known\")]", "", "", ""], [].as_slice()),
        (["", on, "", ""], &["SP0045"]),
        (["", "", on, ""], &["SP0045"]),
        (["", "", "", on], &["SP0046", "SP0045"]),
    ] {
        let quiet = verify(&source(places), Features::All);
        assert_eq!(ids(&quiet), left, "{places:?}");
        assert_eq!(outcomes(&quiet), outcomes(&loud));
    }
}

const MIXED: &str = "using SharpProof.Attributes; class C {
    [SharpProofTrusted(\"read\"), EffectContract(0, Complete = true)] static extern void Native();
    [DoesNotThrow] static int Assumes(int x) { Contract.Assume(x > 0); return 1 / x; }
    [return: Positive] static int Calls() { Native(); return 1; }
    static void Outer() { void Inner() { Contract.Assume(true); } }
}";

#[test]
fn features_select_claims_and_the_evidence_that_they_may_use() {
    use AssumptionKind::{TrustedBoundary, UserAssume};
    use ClaimKind::{DoesNotThrow, EffectContract, Postcondition};
    use Outcome::{Proven, Unknown};
    let (trust, assumptions) = ([TrustedBoundary], [UserAssume; 2]);
    for (features, claims, reliances) in [
        (
            Features::All,
            vec![(EffectContract, Proven), (DoesNotThrow, Proven), (Postcondition, Proven)],
            [&trust[..], &assumptions].concat(),
        ),
        (Features::Effects, vec![(EffectContract, Proven), (DoesNotThrow, Unknown)], trust.into()),
        (Features::Contracts, vec![(Postcondition, Unknown)], assumptions.into()),
    ] {
        let report = verify(MIXED, features);
        assert_eq!(Vec::from_iter(report.claims.iter().map(|it| (it.kind, it.outcome))), claims);
        assert_eq!(Vec::from_iter(report.reliances.iter().map(|it| it.kind)), reliances);
    }
}

#[test]
fn a_reliance_names_its_callable_and_its_evidence() {
    let report = verify(MIXED, Features::All);
    let found =
        report.reliances.iter().map(|it| [&it.callable, &it.site].map(|at| text(MIXED, at)));
    let expected = [
        ["Native", "SharpProofTrusted(\"read\")"],
        ["Assumes", "Contract.Assume(x > 0)"],
        ["Inner", "Contract.Assume(true)"],
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn an_effect_contract_that_is_not_proven_is_reported() {
    for body in ["=> new object();", "{ labelled: return null; }"] {
        assert_eq!(
            ids(&verify_members(&format!("[EffectContract(0)] object M() {body}"))),
            ["SP0047"]
        );
    }
}

#[test]
fn top_level_statements_are_one_callable() {
    let source = &format!(
        "{USING} Contract.Ensures(true); Contract.Ensures(false); int x = 1; Contract.Requires(x > 0);"
    );
    let report = verify(source, Features::All);
    assert_eq!(
        Vec::from_iter(report.claims.iter().map(|it| it.reason)),
        [Reason::UnsupportedCallable; 2]
    );
    assert_eq!(ids(&report), ["SP0047", "SP0024"]);
}
