//! The verifier from source text to report.

mod counterexamples;
mod documented;
mod language;
mod limits;
mod marked;
mod origins;
mod references;
mod reports;
mod truth;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_verifier::{ClaimResult, Options, Report};

fn verify_files(files: &[(&str, &str)], options: &Options) -> Report {
    let trees = files.iter().map(|(path, text)| parse(path, text, &[]).unwrap()).collect();
    sharpgate_support::with_workers(1, || {
        sharpgate_verifier::verify(&Compilation::new(trees), options)
    })
    .unwrap()
}

/// Verifies the members of a class `C`.
fn verify_members(members: &str) -> Report {
    let source =
        format!("using System; using SharpProof.Attributes;\npublic class C {{\n{members}\n}}");
    verify_files(&[("input.cs", &source)], &Options::default())
}

fn only_claim(members: &str) -> ClaimResult {
    let mut claims = verify_members(members).claims;
    assert_eq!(claims.len(), 1, "{claims:#?}");
    claims.remove(0)
}
