//! One function, from its assumptions to the facts of its loops.

use std::collections::BTreeMap;

use sharpgate_ir::{BlockId, Function, FunctionId, Program, Terminator, schedule};

use crate::fixpoint::{self, Head, Observer};
use crate::linear::Variable;
use crate::polyhedron::Polyhedron;
use crate::state::State;
use crate::transfer::Transfer;
use crate::{Analysis, facts, flow, guesses};

/// `assumptions` are `bool` functions of the same inputs, and are true at entry.
///
/// A function without a schedule gets no facts.
pub fn analyse(program: &Program, function: FunctionId, assumptions: &[FunctionId]) -> Analysis {
    let function = &program[function];
    let mut report = Report { function, analysis: Analysis::default(), fuel: guesses::BUDGET };
    observe(program, function, assumptions, &mut report);
    report.analysis
}

/// Gives the work that the function itself took.
pub(crate) fn observe(
    program: &Program,
    function: &Function,
    assumptions: &[FunctionId],
    observer: &mut dyn Observer,
) -> usize {
    let Some(steps) = schedule(function).filter(|_| !function.blocks.is_empty()) else { return 0 };
    let assume = |entry, &clause: &FunctionId| match admitted(function, &program[clause], &entry) {
        Some(admitted) => admitted.meet(&entry),
        None => entry,
    };
    let entry = assumptions.iter().fold(Polyhedron::default(), assume);
    fixpoint::run(function, &steps, entry, observer)
}

/// The inputs in `entry` of which the clause may be true.
fn admitted(function: &Function, clause: &Function, entry: &Polyhedron) -> Option<Polyhedron> {
    let steps = schedule(clause).filter(|_| !clause.blocks.is_empty())?;
    let assigned = flow::assigned(clause, &flow::blocks_in_order(&steps));
    let shared = function.inputs.iter().zip(&clause.inputs).filter_map(|(own, its)| {
        let its = Variable::of(clause, its.register).filter(|it| !assigned.contains(it))?;
        Some((Variable::of(function, own.register)?, its))
    });
    let inward: BTreeMap<Variable, Variable> = shared.collect();
    let outward = inward.iter().map(|(&own, &its)| (its, own)).collect();
    let mut exits = Exits { clause, admitted: Polyhedron::empty() };
    fixpoint::run(clause, &steps, entry.clone().renamed(&inward), &mut exits);
    Some(exits.admitted.renamed(&outward))
}

struct Exits<'a> {
    clause: &'a Function,
    admitted: Polyhedron,
}

impl Observer for Exits<'_> {
    fn point(&mut self, id: BlockId, index: usize, states: &mut [State]) {
        let block = &self.clause.blocks[id.0];
        let result = match block.terminator.0 {
            _ if index < block.instructions.len() => return,
            Terminator::Jump(_) | Terminator::Branch { .. } | Terminator::Throw(..) => return,
            Terminator::Return(Some(result)) => Variable::of(self.clause, result),
            // Where the model ends, the clause may yet turn out true.
            _ => None,
        };
        let inputs = self.clause.inputs.iter();
        let inputs: Vec<_> =
            inputs.filter_map(|it| Variable::of(self.clause, it.register)).collect();
        for mut state in states.iter().cloned() {
            result.into_iter().for_each(|result| state.assume(result, true));
            state.retain(|variable| inputs.contains(&variable));
            self.admitted = self.admitted.join(&state.settled());
        }
    }
}

struct Report<'a> {
    function: &'a Function,
    analysis: Analysis,
    fuel: usize,
}

impl Observer for Report<'_> {
    fn point(&mut self, id: BlockId, index: usize, states: &mut [State]) {
        let (function, census) = (self.function, &mut self.analysis.census);
        let Some((instruction, _)) = function.blocks[id.0].instructions.get(index) else { return };
        if index == 0 {
            census.count_point(states);
        }
        let gate = |state| Transfer { function, state }.adds_without_wrap(instruction);
        if let Some(verdicts) = states.iter_mut().map(gate).collect::<Option<Vec<bool>>>() {
            census.additions += 1;
            census.additions_without_wrap += u64::from(!verdicts.contains(&false));
        }
    }

    fn head(&mut self, head: Head<'_>) {
        let guesses = guesses::of(self.function, &head, &mut self.fuel);
        self.analysis.loops.insert(head.block, facts::of(&head, guesses));
    }
}
