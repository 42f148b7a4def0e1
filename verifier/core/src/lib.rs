//! Judges SharpProof claims. Every claim gets exactly one result.
//!
//! Claims are found (`discover`), lowered into one program (`plan`), judged callable by callable
//! (`judge`), and written up with their diagnostics (`assemble`). A claim is Proven only if no
//! covered run breaks it, and Refuted only if the interpreter has shown a run that does.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod assemble;
mod call_sites;
mod claim;
mod diagnostics;
mod discover;
mod effects;
#[doc(hidden)]
pub mod execute;
mod execute_layout;
mod execution;
mod guarded;
mod identity;
mod induction;
mod judge;
mod obligation;
mod plan;
mod proof_core;
mod reachable;
mod recall;
mod reliances;
mod render;
mod replay;
mod report;
mod samples;
#[doc(hidden)]
pub mod stages;
mod statistics;
#[doc(hidden)]
pub mod trace;
mod trials;
mod unwritten_calls;

use std::collections::BTreeSet;

use rayon::prelude::*;
pub use report::{
    Aid, AssumptionKind, ClaimKind, ClaimResult, Diagnostic, Location, Outcome, Premise, Reason,
    Reliance, Report, Severity, Vacuity,
};
use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::Span;
use sharpgate_ir::Summaries;
use sharpgate_smt::Solver;
pub use statistics::Statistics;

use crate::stages::{Discovered, Lowered};

#[derive(Clone, Debug, Default)]
pub struct Options {
    implied: Vec<Implied>,
    features: Features,
}

/// Which claims are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Features {
    /// Those of effect attributes. No verdict rests on `Assume`.
    Effects,
    /// Postconditions and call sites. No verdict rests on a trusted effect contract.
    Contracts,
    #[default]
    All,
}

impl std::str::FromStr for Features {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "effects" => Ok(Self::Effects),
            "contracts" => Ok(Self::Contracts),
            "all" => Ok(Self::All),
            _ => Err("expected effects, contracts or all".to_owned()),
        }
    }
}

#[derive(Clone, Debug)]
struct Implied {
    kind: ClaimKind,
    targets: Option<BTreeSet<(usize, Span)>>,
}

impl Options {
    #[must_use]
    pub fn features(self, features: Features) -> Self {
        Self { features, ..self }
    }

    /// Treats every method with a body as if it carried the attribute for `kind`, which is one
    /// of `ClaimKind::IMPLIABLE`.
    #[must_use]
    pub fn imply(mut self, kind: ClaimKind) -> Self {
        self.implied.push(Implied { kind, targets: None });
        self
    }

    /// The same for chosen methods, each given by its file's position and the span of its name.
    #[must_use]
    pub fn imply_on(mut self, kind: ClaimKind, targets: BTreeSet<(usize, Span)>) -> Self {
        self.implied.push(Implied { kind, targets: Some(targets) });
        self
    }
}

/// Runs on the current rayon pool, whose threads need large stacks for deeply nested code.
pub fn verify(code: &Compilation, options: &Options) -> Report {
    verify_into(code, options, None)
}

/// Lists the claims and judges none: each is Unknown.
pub fn claims(code: &Compilation) -> Vec<ClaimResult> {
    let options = Options::default();
    let found = Discovered::new(code, &options);
    found.report(found.unjudged(Reason::None, "")).claims
}

fn verify_into(code: &Compilation, options: &Options, trace: Option<&mut trace::Trace>) -> Report {
    let found = Discovered::new(code, options);
    let Lowered { program, plans } = found.lower();
    let summaries = Summaries::of(&program);
    let judge = |plan| {
        let mut solver = Solver::default();
        solver.transcript = trace.is_some().then(Default::default);
        (judge::judge(&program, &summaries, plan, &mut solver), solver)
    };
    let (verdicts, solvers) = plans.par_iter().map(judge).unzip();
    if let Some(trace) = trace {
        trace.add(&program, &plans, solvers);
    }
    found.report(verdicts)
}

/// The version of the Z3 that this process has loaded.
pub fn solver_version() -> String {
    sharpgate_z3::loaded_version().to_owned()
}
