//! One case of one mode.

use sharpgate_generators::program::{Constructs, Input, Origin, Program, Settings};

use super::Mode;
use crate::reference;
use crate::truth::Case;

#[derive(Clone, Debug)]
pub struct Trial {
    /// A mode's own random choices come from this. It stays as it is while the program is reduced.
    pub origin: Origin,
    pub case: Case,
}

impl Trial {
    /// `size` is roughly how many bytes the program has.
    pub fn generate(mode: &dyn Mode, seed: u64, case: u64, size: usize) -> Self {
        let origin = Origin { seed, stream: mode.stream(), case };
        Self { origin, case: Case::generate(origin, Settings { size, claims: mode.aim() }) }
    }

    /// The trial of a stored or edited program, given the [`Trial::inputs_to_keep`] of the
    /// original. The truth of its claims is established again.
    pub fn restore(mode: &dyn Mode, origin: Origin, program: Program, inputs: &[Input]) -> Self {
        if mode.aim().is_some() {
            return Self { origin, case: Case::establish(program, inputs) };
        }
        let inputs = inputs.iter().map(|input| reference::complete(&program, input)).collect();
        let (source, evaluated) = (program.print().text, Constructs::default());
        let case = Case { program, source, claims: Vec::new(), inputs, returned: 0, evaluated };
        Self { origin, case }
    }

    /// What [`Trial::restore`] needs besides the program.
    pub fn inputs_to_keep(&self, mode: &dyn Mode) -> Vec<Input> {
        if mode.aim().is_some() { self.case.witnesses() } else { self.case.inputs.clone() }
    }
}
