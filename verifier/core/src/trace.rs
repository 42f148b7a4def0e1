//! The steps between source and report, as text that determinism checks compare. Files go by
//! their position, so the text does not depend on paths.

use std::fmt::Write;

use sharpgate_csharp::Compilation;
use sharpgate_ir::Program;
use sharpgate_smt::Solver;

use crate::plan::Plan;
use crate::{Options, Report};

#[derive(Default)]
pub struct Trace {
    pub ir: String,
    /// Those that reached Z3.
    pub queries: String,
    pub replies: String,
}

/// [`crate::verify`], with its steps.
pub fn verify(code: &Compilation, options: &Options) -> (Report, Trace) {
    let mut trace = Trace::default();
    (crate::verify_into(code, options, Some(&mut trace)), trace)
}

impl Trace {
    pub(crate) fn add(&mut self, program: &Program, plans: &[Plan], solvers: Vec<Solver>) {
        self.add_ir(program, plans).expect("a string takes any text");
        for transcript in solvers.into_iter().filter_map(|solver| solver.transcript) {
            self.queries += &transcript.queries;
            self.replies += &transcript.replies;
        }
    }

    fn add_ir(&mut self, program: &Program, plans: &[Plan]) -> std::fmt::Result {
        let Program { functions, types, fields, strings, .. } = program;
        let text = &mut self.ir;
        types.iter().try_for_each(|it| writeln!(text, "{it:?}"))?;
        fields.iter().try_for_each(|it| writeln!(text, "{it:?}"))?;
        strings.iter().try_for_each(|it| writeln!(text, "string {it:?}"))?;
        for (number, function) in functions.iter().enumerate() {
            writeln!(text, "function {number} {:?} {:?}", function.inputs, function.registers)?;
            for (number, block) in function.blocks.iter().enumerate() {
                writeln!(text, "  block {number}")?;
                block.instructions.iter().try_for_each(|it| writeln!(text, "    {it:?}"))?;
                writeln!(text, "    {:?}", block.terminator)?;
            }
        }
        plans.iter().try_for_each(|it| writeln!(text, "{:?} {:?}", it.callable, it.postconditions))
    }
}
