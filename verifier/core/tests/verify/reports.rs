//! Diagnostics, identifiers, implied claims and compilations of several files.

use sharpgate_verifier::{ClaimKind, Options, Outcome, Reason, Severity};

use crate::{only_claim, verify_files, verify_members};

fn diagnostics(members: &str) -> Vec<&'static str> {
    verify_members(members).diagnostics.iter().map(|diagnostic| diagnostic.id).collect()
}

#[test]
fn each_effect_attribute_has_its_diagnostic() {
    let body = "void M(object o) { lock (o) throw new Exception(); }";
    assert_eq!(diagnostics(&format!("[EnforcePure] {body}")), ["SP0002"]);
    assert_eq!(diagnostics(&format!("[AllowedCapabilities(0)] {body}")), ["SP0016"]);
    assert_eq!(diagnostics(&format!("[ZeroAllocations] {body}")), ["SP0045"]);
    assert_eq!(diagnostics(&format!("[DoesNotThrow, AllowedExceptions] {body}")), ["SP0046"]);
}

#[test]
fn unsupported_annotated_code_is_never_silent() {
    assert_eq!(diagnostics("[EnforcePure, DoesNotThrow] void M() { labelled: ; }"), ["SP0047"]);
    assert_eq!(diagnostics("[EnforcePure] void M() => Console.WriteLine();"), ["SP0002", "SP0047"]);
    for parameter in ["ref int x", "Window x"] {
        let method = |body| {
            format!("ref struct Window {{ }} int n; [EnforcePure] void M({parameter}) => {body};")
        };
        assert_eq!(diagnostics(&method("Console.WriteLine()")), ["SP0047"]);
        assert_eq!(diagnostics(&method("n++")), ["SP0002"]);
    }
    assert_eq!(diagnostics("[return: Positive] int M(decimal x) => (int)x;"), ["SP0047"]);
    assert!(diagnostics("void N([Positive] int x) { } void M(decimal x) => N((int)x);").is_empty());
    assert!(diagnostics("[EnforcePure] int M() => 1;").is_empty());
}

#[test]
fn diagnostics_point_at_the_name_or_the_call() {
    let report = verify_members(
        "[DoesNotThrow]\nint Divide(int x) => Need(0) / x;\nint Need([Positive] int x) => x;",
    );
    let places: Vec<_> = report
        .diagnostics
        .iter()
        .map(|each| {
            (
                each.id,
                each.severity,
                each.location.start.line,
                each.location.start.column,
                each.location.end.column,
            )
        })
        .collect();
    assert_eq!(
        places,
        [("SP0046", Severity::Info, 4, 5, 11), ("SP0027", Severity::Warning, 4, 22, 29)]
    );
    assert!(
        report
            .claims
            .iter()
            .all(|claim| claim.method == "Divide" && claim.callable.start.line == 4)
    );
}

#[test]
fn identifiers_are_unique_and_survive_layout() {
    let ids = |members: &str| {
        verify_members(members).claims.into_iter().map(|claim| claim.id).collect::<Vec<_>>()
    };
    let plain = "[return: Positive] int M(int x) { Contract.Ensures(true); return 1; } [EnforcePure] void M() { }";
    assert_eq!(
        ids(plain),
        ["C.M(int):postcondition:1", "C.M(int):postcondition:2", "C.M():pure:1"]
    );
    assert_eq!(ids(&plain.replace(' ', "\n /**/ ")), ids(plain));
}

#[test]
fn an_implied_claim_covers_each_method_with_a_body_once() {
    let source = "using SharpProof.Attributes; abstract class C { int n; C() { } int P => n; public abstract void A();
                  [EnforcePure] int Get() => n; void Set() { n = 1; } }";
    let report = verify_files(&[("a.cs", source)], &Options::default().imply(ClaimKind::Pure));
    let claims: Vec<_> =
        report.claims.iter().map(|claim| (claim.method.as_str(), claim.outcome)).collect();
    assert_eq!(claims, [("Get", Outcome::Proven), ("Set", Outcome::Refuted)]);
}

#[test]
fn the_order_of_files_changes_no_verdict() {
    let mut files = [
        (
            "a.cs",
            "global using SharpProof.Attributes; namespace N; partial class C { static int F(long x) => 1; }",
        ),
        (
            "b.cs",
            "namespace N { partial class C : D { [return: Positive] int M(int x) => F(x) * K; } }",
        ),
        (
            "c.cs",
            "namespace N; partial class C { static int F(int x) => x < 77 ? 1 : -1; } class D { protected const int K = 2; }",
        ),
    ];
    let first = verify_files(&files, &Options::default());
    assert_eq!(first.claims[0].outcome, Outcome::Refuted);
    files.reverse();
    assert_eq!(verify_files(&files, &Options::default()), first);
}

#[test]
fn a_verdict_does_not_depend_on_its_neighbours() {
    let claim =
        r#"void M(int x, string s) { Contract.Ensures(x * x % 91 != 4 || x < 9 || s != "b"); }"#;
    let other = r#"[return: NotNull] string N(int x) => x * 7 == 91 ? null : "a";"#;
    assert_eq!(
        verify_members(&format!("{other} {claim}")).claims[1].model,
        only_claim(claim).model
    );
}

#[test]
fn claims_made_with_another_api_are_visible_but_not_judged() {
    let user = "class C { [EnforcePure] int M() { Contract.Ensures(false); return 1; } }";
    let copy = "namespace SharpProof.Attributes { class EnforcePureAttribute : System.Attribute { }
                static class Contract { public static void Ensures(bool b) { } } }";
    for source in [user.to_owned(), format!("using SharpProof.Attributes; {user} {copy}")] {
        let report = verify_files(&[("a.cs", &source)], &Options::default());
        let outcomes: Vec<Outcome> = report.claims.iter().map(|claim| claim.outcome).collect();
        assert_eq!(outcomes, [Outcome::Unknown; 2]);
        assert_eq!(report.claims[0].reason, Reason::UnsupportedContract);
    }
    let code_contracts =
        "using System.Diagnostics.Contracts; class C { void M() { Contract.Ensures(false); } }";
    assert!(verify_files(&[("a.cs", code_contracts)], &Options::default()).claims.is_empty());
}
