//! Code outside a method's own text that can change what its names and calls mean.

use sharpgate_csharp::syntax::parse;
use sharpgate_csharp::{Compilation, Referenced};
use sharpgate_verifier::Outcome::{self, Proven, Unknown};
use sharpgate_verifier::{Options, verify};

fn outcome(members: &str, after: &str, referenced: &[(&str, &str)]) -> Outcome {
    let source = format!(
        "using System; using SharpProof.Attributes;
        namespace App.Inner {{ class Own {{ public static int One() => 1; {members} }} }} {after}"
    );
    let mut names = Referenced::default();
    referenced.iter().for_each(|(namespace, name)| names.add(namespace, name));
    let code = Compilation::with_references(vec![parse("a.cs", &source, &[]).unwrap()], names);
    verify(&code, &Options::default()).claims[0].outcome
}

#[test]
fn a_referenced_name_hides_the_library_and_not_the_source() {
    let method = "static int F(int x) {
        Contract.Ensures(Contract.Result<int>() >= 0); return Math.Abs(x) & Own.One(); }";
    let hiding = [
        ("App", "Math"),
        ("", "Math"),
        ("App.Inner.Math.Deep", "Any"),
        ("SharpProof.Attributes", "Contract"),
        ("App", "Contract"),
    ];
    for name in hiding {
        assert_eq!(outcome(method, "", &[name]), Unknown, "{name:?} hides a name");
    }
    let harmless = [("Other", "Math"), ("System", "Math"), ("App.Inner", "Own"), ("App", "Own")];
    assert_eq!(outcome(method, "", &harmless), Proven);
}

#[test]
fn a_call_that_an_interceptor_could_replace_is_not_followed() {
    let method = "static int F() { Contract.Ensures(Contract.Result<int>() == 1); return One(); }";
    let with = |parameters| {
        let attribute = "[System.Runtime.CompilerServices.InterceptsLocation(1, \"\")]";
        outcome(
            method,
            &format!("static class I {{ {attribute} static int Two({parameters}) => 2; }}"),
            &[],
        )
    };
    assert_eq!((with(""), with("int x")), (Unknown, Proven), "the interceptor");
}
