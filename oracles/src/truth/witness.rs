//! Tries one input against one claim, as when a verifier offers it as a counterexample.

use arbitrary::Unstructured;
use sharpgate_generators::claims::Site;
use sharpgate_generators::program::{Input, Program};

use super::survey::{Candidates, Survey};
use super::{Doubt, Truth};

/// Whether the input is admitted and breaks the claim.
pub(crate) fn breaks(program: &Program, site: Site, input: &Input) -> Result<bool, Doubt> {
    let mut candidates = Candidates::sample(program, &mut Unstructured::new(&[]), 0);
    candidates.inputs.push(input.clone());
    match Survey::of(program, candidates).truth(program, site) {
        Truth::Fails(_) => Ok(true),
        Truth::Holds | Truth::Undecided(Doubt::TooManyInputs) => Ok(false),
        Truth::Undecided(doubt) => Err(doubt),
    }
}
