//! Sharpgate's own verifier as a subject, called in this process.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::{SyntaxTree, parse};
use sharpgate_verifier::{self as verifier, ClaimKind, ClaimResult, Options, Reason};

use super::{Claim, Diagnostic, Failure, Identity, Input, Location, Observation, Stage, Subject};

/// It works on the caller's rayon pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

impl Subject for BuiltIn {
    fn identity(&self) -> Identity {
        let versions = [
            ("verifier".to_owned(), env!("CARGO_PKG_VERSION").to_owned()),
            ("z3".to_owned(), verifier::solver_version()),
        ];
        Identity { name: "built-in".into(), versions: versions.into() }
    }

    fn makes_claims(&self) -> bool {
        true
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        guarded(|| observation(verifier::verify(&compile(input)?, &options(input))))
    }

    fn trace(&self, input: &Input) -> Result<(Observation, Vec<Stage>), Failure> {
        guarded(|| {
            let compilation = compile(input)?;
            let (report, trace) = verifier::trace::verify(&compilation, &options(input));
            let stages = [
                ("syntax", syntax_text(&compilation.trees()[..input.files.len()])),
                ("ir", trace.ir),
                ("query", trace.queries),
                ("reply", trace.replies),
            ];
            Ok((observation(report)?, stages.map(|(name, text)| Stage { name, text }).into()))
        })
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    // Nothing that a panic could leave half changed outlives the call.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Crashed(message.unwrap_or("a panic").to_owned()))
    })
}

pub(super) fn compile(input: &Input) -> Result<Compilation, Failure> {
    // Collected whole, so that the error is the first file's whichever thread finds one first.
    let trees: Vec<_> =
        input.files.par_iter().map(|file| parse(&file.path, &file.text, &input.defines)).collect();
    Ok(Compilation::new(trees.into_iter().collect::<Result<_, _>>()?))
}

/// A line for each node, in source order.
fn syntax_text(trees: &[SyntaxTree]) -> String {
    let mut text = String::new();
    for node in trees.iter().flat_map(|tree| tree.root().descendants()) {
        let (span, field) = (node.span().range(), node.field_name().unwrap_or("-"));
        let _ = writeln!(text, "{span:?} {field} {} {}", node.kind(), node.children().count());
    }
    text
}

fn observation(report: verifier::Report) -> Result<Observation, Failure> {
    if let Some(claim) = report.claims.iter().find(|claim| claim.reason.is_fatal()) {
        let ClaimResult { reason, method, detail, .. } = claim;
        return Err(Failure::Crashed(format!("{reason:?} in {method}: {detail}")));
    }
    Ok(Observation {
        claims: report.claims.into_iter().map(claim).collect(),
        diagnostics: report.diagnostics.into_iter().map(diagnostic).collect(),
    })
}

fn options(input: &Input) -> Options {
    ClaimKind::IMPLIABLE.into_iter().fold(Options::default(), |options, kind| {
        let targets = input.implied.iter().filter(|claim| claim.kind == kind);
        options.imply_on(kind, targets.map(|claim| (claim.file, claim.name)).collect())
    })
}

pub(super) fn claim(result: ClaimResult) -> Claim {
    Claim {
        callable: location(result.callable),
        site: location(result.site),
        kind: result.kind,
        method: result.method,
        outcome: result.outcome,
        reason: (result.reason != Reason::None).then(|| format!("{:?}", result.reason)),
        model: result.model,
        detail: result.detail,
        solver_queries: result.solver_queries,
    }
}

fn diagnostic(diagnostic: verifier::Diagnostic) -> Diagnostic {
    Diagnostic {
        location: Some(location(diagnostic.location)),
        id: diagnostic.id.to_owned(),
        severity: diagnostic.severity,
        message: diagnostic.message,
    }
}

fn location(verifier::Location { file, start, end, .. }: verifier::Location) -> Location {
    Location { file, start, end }
}
