//! Looks for a counterexample by simply running the callable. This never proves anything.
//!
//! It reaches what the solver does not: long loops, private state that a constructor sets up,
//! virtual calls, and generic code.

use sharpgate_ir::{Callable, Postcondition, Program, Trial};

use crate::claim::Verdict;
use crate::plan::Goal;
use crate::replay::{Replay, replay_sample};
use crate::samples::{Sample, Sampler, landmarks};

/// For one claim: the inputs that are tried, and the instructions that one run and all may take.
const SAMPLES: u64 = 48;
const RUN_FUEL: u32 = 100_000;
const TOTAL_FUEL: u32 = 400_000;

pub(crate) fn refute(
    program: &Program,
    trial: &Trial,
    generic: (&Callable, &[Postcondition]),
    goal: &Goal,
) -> Option<Verdict> {
    let subject = trial.instance.as_ref().map_or(generic, |it| (&it.0, &it.1));
    let landmarks = landmarks(program, subject.0);
    let count = if program[subject.0.body].inputs.is_empty() { 1 } else { SAMPLES };
    let mut spent = 0;
    for number in 0..count {
        let mut fuel = RUN_FUEL;
        match Sampler::sample(program, (subject.0, trial), &landmarks, (number, fuel)) {
            Ok(Sample { witness, model, fuel: left }) => {
                fuel = left;
                if let Replay::Broken(detail, cause) =
                    replay_sample(program, subject, goal, &witness, &mut fuel)
                {
                    return Some(Verdict::refuted(model, detail, cause));
                }
            }
            Err(left) => fuel = left,
        }
        spent += RUN_FUEL - fuel;
        if spent >= TOTAL_FUEL {
            break;
        }
    }
    None
}
