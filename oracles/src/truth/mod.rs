//! Generated cases whose claims have a known truth.
//!
//! Truth comes from running the reference evaluator on every input that the entry admits. It can be
//! established for any program, so a finding needs to store only the program and its inputs.
//!
//! ```
//! use sharpgate_generators::program::{Aim, Origin, Settings};
//! use sharpgate_oracles::truth::{Case, Truth};
//!
//! let settings = Settings { claims: Some(Aim::Mixed), ..Settings::default() };
//! let case = Case::generate(Origin { seed: 1, stream: 0, case: 7 }, settings);
//! for (claim, truth) in &case.claims {
//!     if let Truth::Fails(witness) = truth {
//!         println!("the {:?} claim on line {} fails for {witness:?}", claim.kind, claim.line);
//!     }
//! }
//! assert_eq!(Case::establish(case.program.clone(), &[]).claims, case.claims);
//! ```

mod aim;
mod fit;
mod reduce;
mod survey;
#[cfg(test)]
mod tests;
mod witness;

use arbitrary::Unstructured;
use serde::{Deserialize, Serialize};
use sharpgate_generators::claims::Claim;
use sharpgate_generators::program::{Constructs, Input, Origin, Program, Settings};

use survey::{Candidates, Survey};
pub(crate) use witness::breaks;

/// A program that always throws, or always gives the same result, is drawn again this many times.
const REDRAWS: usize = 2;

/// How many inputs a program without claims gets.
const SAMPLES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Truth {
    Holds,
    /// With an admitted input that breaks the claim.
    Fails(Input),
    /// Neither agreement nor a finding.
    Undecided(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// There are too many inputs to run, and none of those tried breaks the claim.
    TooManyInputs,
    /// No input is admitted, so the claim could only hold vacuously.
    NoInput,
    TooCostly,
    /// A contract clause itself throws.
    ClauseThrows,
    /// It hangs on an [`Occurrence::Debatable`](crate::reference::Occurrence::Debatable).
    DebatableEffect,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub program: Program,
    pub source: String,
    /// Every claim in the source, in the order of their positions. An [`Aim`] makes most of them
    /// true or false, but not all: one precondition may hold at one call and fail at another.
    ///
    /// [`Aim`]: sharpgate_generators::program::Aim
    pub claims: Vec<(Claim, Truth)>,
    /// The admitted inputs that were run: all there are if that is few enough, or else a sample.
    pub inputs: Vec<Input>,
    /// On how many of them the entry returned normally.
    pub returned: usize,
    /// What was evaluated on any of them.
    pub evaluated: Constructs,
}

impl Case {
    pub fn generate(origin: Origin, settings: Settings) -> Self {
        Self::from_bytes(&origin.bytes(settings), settings)
    }

    /// For a coverage-guided fuzzer. Any bytes give a case.
    pub fn from_bytes(bytes: &[u8], settings: Settings) -> Self {
        let mut redraws = 0;
        loop {
            // One byte further on, every choice is a different one.
            let mut data = Unstructured::new(bytes.get(redraws..).unwrap_or_default());
            let program = Program::generate(&mut data, settings);
            let candidates = match settings.claims {
                Some(_) => Candidates::of(&program, &[]),
                None => Candidates::sample(&program, &mut data, SAMPLES),
            };
            let program = fit::tighten(fit::steer(program, &candidates.inputs), &candidates.inputs);
            let survey = Survey::of(&program, candidates);
            if survey.is_lively(&program) || redraws == REDRAWS {
                return match settings.claims {
                    Some(aim) => aim::select(program, survey, aim, &mut data),
                    None => Self::new(program, survey),
                };
            }
            redraws += 1;
        }
    }

    /// Works out the truth of every claim of any program. The `hints`, such as earlier witnesses,
    /// are tried first when there are too many inputs to run them all.
    pub fn establish(program: Program, hints: &[Input]) -> Self {
        let survey = Survey::of(&program, Candidates::of(&program, hints));
        Self::new(program, survey)
    }

    fn new(program: Program, survey: Survey) -> Self {
        let source = program.print();
        let claims = source
            .claims
            .into_iter()
            .map(|claim| (claim, survey.truth(&program, claim.site)))
            .collect();
        let (returned, evaluated) = (survey.returned(), survey.evaluated());
        let inputs = survey.runs.into_iter().map(|run| run.input).collect();
        Self { program, source: source.text, claims, inputs, returned, evaluated }
    }
}
