//! The identifiers of the manifest.

use std::collections::BTreeSet;

use crate::*;

fn ids(members: &str) -> Vec<String> {
    let claims = with_workers(1, || sharpgate_verifier::claims(&compile(members))).unwrap();
    claims.into_iter().map(|claim| claim.stable_id).collect()
}

const CLAIMS: &str = "
    [EnforcePure] int M(int x) { Contract.Ensures(x > 1); Contract.Ensures(x > 2); return x; }
    void N() { void Local() { Contract.Ensures(true); } }";

#[test]
fn identifiers_survive_formatting() {
    let spread = CLAIMS.replace(' ', " /* a */\r\n\t").replace('(', " ( ").replace('x', "@x");
    assert_eq!(ids(CLAIMS).len(), 4);
    assert_eq!(ids(&spread), ids(CLAIMS));
}

#[test]
fn identifiers_survive_unrelated_edits() {
    let before = "[EnforcePure] int M<T>(int x) => 0; [EnforcePure] int M(ref int x) => 0;
        void O() { void Local() { Contract.Ensures(true); } }";
    let edited = CLAIMS
        .replace("Contract.Ensures(x > 1);", "Contract.Ensures(x > 0); Contract.Ensures(x > 1);")
        .replace("return x;", "return x + 1;");
    let (old, new) = (ids(CLAIMS), ids(&format!("{before}{edited}")));
    assert_eq!([&new[3], &new[5], &new[6], &new[7]], old.iter().collect::<Vec<_>>()[..], "moved");
}

#[test]
fn members_that_look_alike_to_the_binder_keep_their_identifiers_in_any_order() {
    for (member, one, other) in [
        ("[DoesNotThrow] void M(# x) { }", "DateTime", "Guid"),
        ("[DoesNotThrow] void M(# x) { }", "int?", "long?"),
        ("[DoesNotThrow] void M(# x) { }", "int[,]", "int[,,]"),
        ("[DoesNotThrow] void M(# x) { }", "int", "in int"),
        ("[DoesNotThrow] void M(params #[] x) { }", "DateTime", "Guid"),
        ("[DoesNotThrow] C(# x) { }", "DateTime", "Guid"),
        ("int this[# x] { [DoesNotThrow] get => 0; }", "DateTime", "Guid"),
        ("[DoesNotThrow] public static implicit operator #(C c) => default;", "DateTime", "Guid"),
        ("[DoesNotThrow] public static C operator # -(C c) => c;", "", "checked"),
        ("[DoesNotThrow] void #.M() { }", "IOne", "ITwo"),
    ] {
        let [one, other] = [one, other].map(|it| member.replace('#', it));
        let mut reversed = ids(&format!("{other} {one}"));
        reversed.reverse();
        assert_eq!(reversed.len(), 2, "{one}");
        assert_eq!(ids(&format!("{one} {other}")), reversed, "swapped: {one}");
    }
    let event = |accessors: [&str; 2]| {
        let [first, second] = accessors.map(|it| format!("[DoesNotThrow] {it} {{ }}"));
        ids(&format!("event Action E {{ {first} {second} }}"))
    };
    assert_eq!(event(["add", "remove"])[0], event(["remove", "add"])[1]);
}

#[test]
fn an_edited_claim_is_another_claim() {
    let (old, new) = (ids(CLAIMS), ids(&CLAIMS.replace("x > 1", "x >= 1")));
    assert_eq!(
        Vec::from_iter(old.iter().zip(&new).map(|(a, b)| a == b)),
        [true, false, true, true]
    );
}

#[test]
fn claims_that_are_spelled_alike_are_told_apart() {
    let ids = ids("void M() { Contract.Ensures(true); Contract.Ensures(true); }");
    assert_eq!(BTreeSet::from_iter(ids).len(), 2);
}

#[test]
fn the_text_of_a_literal_is_not_formatting() {
    let with = |text: &str| ids(&format!("void M(string s) {{ Contract.Ensures(s != {text}); }}"));
    let texts = [r#""a b""#, r#""a  b""#, r#"@"a b""#, r#"$"a {s}""#, r#"$"b {s}""#];
    assert_eq!(BTreeSet::from_iter(texts.map(with)).len(), texts.len());
}
