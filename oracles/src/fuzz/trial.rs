//! One case of one mode.

use sharpgate_generators::program::{Constructs, Input, Origin, Program, Settings};
use sharpgate_generators::sketch::Sketch;

use super::Mode;
use crate::reference;
use crate::truth::Case;

#[derive(Clone, Debug)]
pub struct Trial {
    /// A mode's own random choices come from this. It stays as it is while the program is reduced.
    pub origin: Origin,
    pub case: Case,
    /// If there is one, `case` holds its source and nothing else.
    pub sketch: Option<Sketch>,
}

impl Trial {
    /// `size` is roughly how many bytes the program has.
    pub fn generate(mode: &dyn Mode, seed: u64, case: u64, size: usize) -> Self {
        let origin = Origin { seed, stream: mode.stream(), case };
        match mode.sketch(case) {
            Some(purpose) => Self::of_sketch(origin, Sketch::generate(origin, size, purpose)),
            None => Self::of(origin, Case::generate(origin, Settings { size, claims: mode.aim() })),
        }
    }

    pub(super) fn of(origin: Origin, case: Case) -> Self {
        Self { origin, case, sketch: None }
    }

    pub fn of_sketch(origin: Origin, sketch: Sketch) -> Self {
        let case = without_claims(Program::empty(), sketch.print(&[]).text, Vec::new());
        Self { origin, case, sketch: Some(sketch) }
    }

    /// The trial of a stored or edited program, given the [`Trial::inputs_to_keep`] of the
    /// original. The truth of its claims is established again.
    pub fn restore(mode: &dyn Mode, origin: Origin, program: Program, inputs: &[Input]) -> Self {
        if mode.aim().is_some() {
            return Self::of(origin, Case::establish(program, inputs));
        }
        let inputs = inputs.iter().map(|input| reference::complete(&program, input)).collect();
        let source = program.print().text;
        Self::of(origin, without_claims(program, source, inputs))
    }

    /// What [`Trial::restore`] needs besides the program.
    pub fn inputs_to_keep(&self, mode: &dyn Mode) -> Vec<Input> {
        if mode.aim().is_some() { self.case.witnesses() } else { self.case.inputs.clone() }
    }
}

fn without_claims(program: Program, source: String, inputs: Vec<Input>) -> Case {
    let evaluated = Constructs::default();
    Case { program, source, claims: Vec::new(), inputs, returned: 0, evaluated }
}
