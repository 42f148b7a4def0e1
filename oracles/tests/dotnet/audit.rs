//! .NET checks the fuzzer's own side. A fault in the rewriter is planted by giving it a source that
//! the case's tree does not print to.

use sharpgate_generators::program::tree::{Method, Tree};
use sharpgate_generators::program::{Origin, Program};
use sharpgate_oracles::fuzz::{METAMORPHIC, Tools, Trial};
use sharpgate_oracles::subject::BuiltIn;

/// The original is an empty method, and the variant is made from this.
fn signatures(body: &str) -> Vec<String> {
    let empty = Program::new(Tree { methods: vec![Method::default()], ..Tree::default() }).unwrap();
    // Case 0 is always audited.
    let mut trial = Trial::restore(METAMORPHIC, Origin { seed: 0, stream: 0, case: 0 }, empty, &[]);
    trial.case.source =
        format!("public static class P {{ public static void Run() {{ {body} }} }}");
    let mut host = crate::host();
    let mut tools = Tools { subject: &BuiltIn, host: Some(&mut host) };
    let judgement = METAMORPHIC.judge(&[trial], &mut tools).unwrap().remove(0);
    assert_eq!(judgement.counters.get("dotnet/cases"), Some(&1), "{body}: {judgement:?}");
    judgement.findings().iter().map(|it| it.signature.clone()).collect()
}

#[test]
fn a_variant_that_is_not_its_original_is_blamed_on_the_rewriter() {
    assert_eq!(signatures("int unused = 1;"), [""; 0]);
    assert_eq!(signatures("int unused = missing;"), ["harness/rewriter/CS0103"]);
    let throws = "throw new System.InvalidOperationException();";
    assert_eq!(signatures(throws), ["harness/rewriter/behaves-differently"]);
}
