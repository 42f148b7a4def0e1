//! Runs a program on its inputs, and judges its claims by those runs.

use arbitrary::Unstructured;
use sharpgate_generators::claims::{ClaimKind, Site, could_be_violated};
use sharpgate_generators::program::tree::Effect;
use sharpgate_generators::program::{Constructs, Domain, Input, Origin, Program, Settings};

use super::{Doubt, Truth};
use crate::reference::{self, Check, Ending, Occurrence, Trace};

/// Above what the generator allows itself, so that an edit may widen a bound a little.
const MOST_INPUTS: usize = 2048;

/// How many inputs are tried in search of a witness when there are more.
const GUESSES: usize = 48;

/// Inputs that may be admitted.
pub(super) struct Candidates {
    pub(super) inputs: Vec<Input>,
    exhaustive: bool,
}

impl Candidates {
    pub(super) fn of(program: &Program, hints: &[Input]) -> Self {
        if let Some(inputs) = Domain::of(program).enumerate(MOST_INPUTS) {
            return Self { inputs, exhaustive: true };
        }
        let bytes = Origin { seed: 0, stream: 0, case: 0 }.bytes(Settings::default());
        let mut guesses = Self::sample(program, &mut Unstructured::new(&bytes), GUESSES);
        guesses.inputs.splice(..0, hints.iter().map(|hint| reference::complete(program, hint)));
        guesses
    }

    pub(super) fn sample(program: &Program, data: &mut Unstructured, count: usize) -> Self {
        let domain = Domain::of(program);
        Self { inputs: (0..count).map(|_| domain.sample(data)).collect(), exhaustive: false }
    }
}

pub(super) struct Run {
    pub(super) input: Input,
    pub(super) ending: Ending,
    pub(super) trace: Trace,
}

pub(super) struct Survey {
    /// On admitted inputs only.
    pub(super) runs: Vec<Run>,
    /// Why the runs may not be all there are.
    gap: Option<Doubt>,
}

impl Survey {
    pub(super) fn of(program: &Program, candidates: Candidates) -> Self {
        let mut gap = (!candidates.exhaustive).then_some(Doubt::TooManyInputs);
        let mut runs = Vec::with_capacity(candidates.inputs.len());
        for input in candidates.inputs {
            let Ok((ending, trace)) = reference::trace(program, &input, None) else {
                gap = Some(Doubt::TooCostly);
                break;
            };
            match trace.requires {
                Check::Held => runs.push(Run { input, ending, trace }),
                Check::Threw => gap = Some(Doubt::ClauseThrows),
                Check::False | Check::NotReached => {}
            }
        }
        Self { gap: gap.or(runs.is_empty().then_some(Doubt::NoInput)), runs }
    }

    /// Whether it returns normally, and not always with the same number.
    pub(super) fn is_lively(&self, program: &Program) -> bool {
        let mut results = self.runs.iter().filter_map(|run| run.ending.ok());
        results.next().is_some_and(|first| {
            !program.entry().returns.is_scalar() || results.any(|other| other != first)
        })
    }

    pub(super) fn returned(&self) -> usize {
        self.runs.iter().filter(|run| run.ending.is_ok()).count()
    }

    pub(super) fn evaluated(&self) -> Constructs {
        self.runs.iter().fold(Constructs::default(), |all, run| all | run.trace.evaluated)
    }

    pub(super) fn truth(&self, program: &Program, site: Site) -> Truth {
        let (witness, doubt) = if let Site::Effect(index) = site {
            let effect = &program.entry().contract.effects[index];
            if !could_be_violated(program, ClaimKind::of(effect)) {
                return Truth::Holds;
            }
            let find = |wanted| self.runs.iter().find(|run| violation(effect, run) == wanted);
            (find(Occurrence::Yes), find(Occurrence::Debatable).map(|_| Doubt::DebatableEffect))
        } else {
            let find = |wanted| self.runs.iter().find(|run| run.trace.check(site) == wanted);
            (find(Check::False), find(Check::Threw).map(|_| Doubt::ClauseThrows))
        };
        match (witness, doubt.or(self.gap)) {
            // A verifier may give up on a clause that can throw, even if it can also be false.
            (_, Some(Doubt::ClauseThrows)) => Truth::Undecided(Doubt::ClauseThrows),
            (Some(run), _) => Truth::Fails(run.input.clone()),
            (None, Some(doubt)) => Truth::Undecided(doubt),
            (None, None) => Truth::Holds,
        }
    }
}

fn violation(effect: &Effect, run: &Run) -> Occurrence {
    let certain = |happened| if happened { Occurrence::Yes } else { Occurrence::No };
    let trace = &run.trace;
    match effect {
        Effect::Pure => {
            certain(trace.reads_statics || trace.writes_statics || trace.writes_arguments)
                .max(trace.locks)
        }
        Effect::ZeroAllocations => trace.allocates,
        Effect::DoesNotThrow => certain(run.ending.is_err()),
        Effect::AllowedExceptions(allowed) => certain(
            run.ending.is_err_and(|thrown| !allowed.iter().any(|&listed| thrown.is_a(listed))),
        ),
        Effect::AllowedCapabilities { synchronization: true } => Occurrence::No,
        Effect::AllowedCapabilities { synchronization: false } => trace.locks,
    }
}
