//! Runs a generated program in every way that we have, and requires one behaviour of them all.
//!
//! The reference evaluator is the hub: .NET is compared with it, and once they agree, so is the
//! verifier. `docs/oracles.md` lists the legs, the normal form and the signatures.

mod dotnet;
mod interpreted;
mod normal;
mod verifier;

use sharpgate_generators::program::Aim;
use sharpgate_support::interrupt;
use sharpgate_verifier::execute::{Run, State};

pub use interpreted::Interpreted;

use crate::dotnet::{Error, Options};
use crate::fuzz::{Judgement, Mode, Tools, Trial, Verdict};
use crate::reference::{self, Execution};

pub struct Differential {
    /// Whether the Z3 leg runs.
    pub solves: bool,
}

impl Mode for Differential {
    fn name(&self) -> &'static str {
        if self.solves { "differential" } else { "differential-no-z3" }
    }

    fn stream(&self) -> u32 {
        4
    }

    fn aim(&self) -> Option<Aim> {
        None
    }

    fn needs_dotnet(&self) -> bool {
        true
    }

    fn batch(&self) -> usize {
        // Large batches suit Roslyn, but with Z3 they would keep a stop waiting.
        if self.solves { 10 } else { 100 }
    }

    /// Without a host it still compares our own legs, which is all that reducing their findings
    /// takes.
    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let expectations: Vec<_> = trials.iter().map(Expectation::of).collect();
        let mut results = Vec::new().into_iter();
        if let Some(host) = &mut tools.host {
            let requests: Vec<_> = expectations.iter().flatten().map(dotnet::request).collect();
            results = host.run(&requests, Options::BOTH_BUILDS)?.into_iter();
        }
        let judge = |expectation: &Option<Expectation>| {
            if interrupt::requested() {
                return Err(Error::Interrupted);
            }
            let Some(expectation) = expectation else {
                return Ok(Verdict::Discarded("too-costly".to_owned()).into());
            };
            let mut judgement = verifier::judge(expectation, self.solves);
            if let Some((result, host)) = results.next().zip(tools.host.as_deref_mut()) {
                let result = dotnet::past_the_optimiser(expectation, result, &mut judgement, host)?;
                dotnet::judge(expectation, result, &mut judgement);
            }
            Ok(judgement)
        };
        expectations.iter().map(judge).collect()
    }
}

/// What the reference evaluator does on each input of a trial.
struct Expectation<'t> {
    trial: &'t Trial,
    executions: Vec<Execution>,
    /// The same in the normal form, each with the state that it starts from.
    runs: Vec<(State, Run)>,
}

impl<'t> Expectation<'t> {
    /// `None` if the evaluator gives up on some input.
    fn of(trial: &'t Trial) -> Option<Self> {
        let (program, inputs) = (&trial.case.program, &trial.case.inputs);
        let executions = inputs.iter().map(|input| reference::run(program, input).ok());
        let executions: Vec<_> = executions.collect::<Option<_>>()?;
        let runs = inputs.iter().zip(&executions).map(|(input, execution)| {
            let start = normal::state(program, &reference::complete(program, input));
            (start, normal::run(program, execution))
        });
        Some(Self { trial, runs: runs.collect(), executions })
    }
}

/// Records that a leg decided one input, and agreed.
fn agree(judgement: &mut Judgement, leg: &str) {
    judgement.count(format!("{leg}/agreed"), 1);
    if let Verdict::Discarded(_) = judgement.verdict {
        judgement.verdict = Verdict::Agreed;
    }
}
