//! Symbolic control flow: paths merge where they meet, calls are inlined, and loops are cut.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sharpgate_ir::*;

use crate::encoder::{Encoder, Slot};
use crate::encoding::{Happening, Mode};
use crate::exceptions::Raised;
use crate::term::{Term, Terms};

const MAXIMUM_CALL_DEPTH: usize = 64;

/// How far a search goes: iterations that depend on the inputs, all iterations, and recursion.
const SEARCHED_CHOICES: usize = 5;
const SEARCHED_ITERATIONS: usize = 64;
const SEARCHED_RECURSION: usize = 3;

/// Every path to one point of a function.
#[derive(Clone)]
pub(crate) struct State {
    pub guard: Term,
    pub registers: Vec<Slot>,
}

/// The normal returns of a call.
pub(crate) struct Return {
    pub guard: Term,
    pub result: Slot,
    pub inputs: Vec<Slot>,
}

pub(crate) struct Frame<'p> {
    pub id: FunctionId,
    pub function: &'p Function,
    /// Where the source calls it.
    caller: Site,
    /// For each block, the states that wait to enter it.
    pub waiting: Vec<Vec<State>>,
    /// What each handler's register may hold.
    pub caught: BTreeMap<Register, Vec<Raised>>,
    /// The inputs and then the result, at each return.
    returns: Vec<State>,
}

impl<'p> Encoder<'p> {
    pub(crate) fn call(
        &mut self,
        id: FunctionId,
        arguments: &[Slot],
        guard: Term,
        reach: Reach,
    ) -> Return {
        let function = &self.program[id];
        let mut registers = vec![None; function.registers.len()];
        for (input, &argument) in function.inputs.iter().zip(arguments) {
            registers[input.register.0] = argument;
        }
        self.steps += function.blocks.len() / 4;
        let waiting = vec![Vec::new(); function.blocks.len()];
        let (caller, caught) = (self.call_site, BTreeMap::new());
        let mut frame = Frame { id, function, caller, waiting, caught, returns: Vec::new() };
        frame.waiting[0].push(State { guard, registers });
        self.stack.push((id, reach));
        match self.schedules.entry(id).or_insert_with(|| schedule(function).map(Rc::new)).clone() {
            Some(steps) => self.run(&mut frame, &steps),
            None => {
                let what = "a loop that `goto case` enters at two places".to_owned();
                let gap = Gap { what, kind: GapKind::Construct, reach: Reach::EVERYTHING };
                self.gap(gap, guard, function.blocks[0].terminator.1.or(caller));
            }
        }
        self.stack.pop();
        let nowhere = || State { guard: Terms::FALSE, registers: vec![None; arguments.len() + 1] };
        let State { guard, mut registers } = self.merge(frame.returns).unwrap_or_else(nowhere);
        Return { guard, result: registers.pop().flatten(), inputs: registers }
    }

    /// Whether a call is executed, rather than summarised or left out.
    pub(crate) fn inlines(&self, callee: FunctionId) -> bool {
        let active = self.stack.iter().filter(|entry| entry.0 == callee).count();
        let allowed = if self.mode == Mode::Search { SEARCHED_RECURSION } else { 0 };
        active <= allowed && self.stack.len() < MAXIMUM_CALL_DEPTH
    }

    /// Records a gap with the reach that it has in the outermost function.
    pub(crate) fn gap(&mut self, gap: Gap, guard: Term, site: Site) {
        let is_caught = self.guarding.handlers > 0;
        let calls = self.stack.iter().skip(1).map(|entry| entry.1);
        let reach =
            calls.rev().fold(gap.reach, |inner, call| match inner.may_return || is_caught {
                true => call,
                false => Reach { source: Span::default(), may_return: false, ..call },
            });
        self.record(Happening::Gap(Gap { reach, ..gap }), guard, site);
    }

    fn run(&mut self, frame: &mut Frame<'p>, steps: &[Step]) {
        for step in steps {
            self.steps += 1;
            match step {
                _ if self.is_out_of_work() => return,
                Step::Block(block) => {
                    if let Some(state) = self.merge(std::mem::take(&mut frame.waiting[block.0])) {
                        self.block(frame, *block, state);
                    }
                }
                Step::Loop { head, body, blocks } => {
                    match self.mode {
                        Mode::Prove => self.any_iteration(frame, *head, body, blocks),
                        Mode::Search => self.first_iterations(frame, *head, body),
                    }
                    frame.waiting[head.0].clear();
                }
            }
        }
    }

    /// Forgets all that the loop can change, so that one pass stands for every iteration.
    fn any_iteration(
        &mut self,
        frame: &mut Frame<'p>,
        head: BlockId,
        body: &[Step],
        blocks: &[BlockId],
    ) {
        let Some(mut state) = self.merge(std::mem::take(&mut frame.waiting[head.0])) else {
            return;
        };
        let function = frame.function;
        let inside = || blocks.iter().map(|block| &function.blocks[block.0]);
        self.steps += blocks.len();
        self.note_weakness();
        let stores = self.summaries.of_blocks(inside()).stores;
        let candidates = self.propose(frame.id, (head, blocks), &state, &stores);
        for register in inside().flat_map(Block::assigned).collect::<BTreeSet<_>>() {
            state.registers[register.0] = self.terms.any_value(function.sort(register));
        }
        self.forget(state.guard, stores);
        self.is_exact = false;
        state.guard = self.assume_candidates(function, &candidates, &state);
        frame.waiting[head.0].push(state);
        self.run(frame, body);
        if self.promises.is_some()
            && let Some(next) = self.merge(std::mem::take(&mut frame.waiting[head.0]))
        {
            self.check_candidates(function, &candidates, &next);
        }
    }

    fn first_iterations(&mut self, frame: &mut Frame<'p>, head: BlockId, body: &[Step]) {
        let mut guards = BTreeSet::new();
        for _ in 0..SEARCHED_ITERATIONS {
            let Some(state) = self.merge(std::mem::take(&mut frame.waiting[head.0])) else {
                return;
            };
            guards.insert(state.guard);
            if guards.len() > SEARCHED_CHOICES {
                return;
            }
            frame.waiting[head.0].push(state);
            self.run(frame, body);
        }
    }

    /// The guards exclude each other. A register that one path has not set is not read after it.
    pub(crate) fn merge(&mut self, states: Vec<State>) -> Option<State> {
        states.into_iter().filter(|state| state.guard != Terms::FALSE).reduce(
            |mut merged, state| {
                self.steps += merged.registers.len() / 16;
                for (kept, other) in merged.registers.iter_mut().zip(state.registers) {
                    *kept = match (other, *kept) {
                        (Some(other), Some(kept)) => {
                            Some(self.terms.choose(state.guard, other, kept))
                        }
                        (other, kept) => other.or(kept),
                    };
                }
                merged.guard = self.terms.or(merged.guard, state.guard);
                merged
            },
        )
    }

    fn block(&mut self, frame: &mut Frame<'p>, id: BlockId, mut state: State) {
        let block = &frame.function.blocks[id.0];
        self.steps += block.instructions.len() + state.registers.len() / 16;
        let (outer, first_raised) = (self.guarding, self.raised.len());
        self.guarding = outer.with(block.handler);
        // An instruction that throws leaves its destination as it was.
        let mut before_throw = Vec::new();
        let mut goes_on = true;
        for (instruction, site) in &block.instructions {
            if block.handler.is_some() && instruction.may_throw() {
                before_throw.clone_from(&state.registers);
            }
            self.call_site = site.or(frame.caller);
            self.instruction(frame.function, &mut state, instruction, self.call_site);
            goes_on = state.guard != Terms::FALSE && !self.is_out_of_work();
            if !goes_on {
                break;
            }
        }
        if block.handler.is_some() && before_throw.is_empty() {
            before_throw.clone_from(&state.registers);
        }
        if goes_on {
            self.terminate(frame, block, state);
        }
        if let Some(handler) = block.handler {
            self.catch(frame, handler, first_raised, &before_throw);
        }
        self.guarding = outer;
    }

    fn terminate(&mut self, frame: &mut Frame<'p>, block: &Block, mut state: State) {
        let function = frame.function;
        match (&block.terminator.0, block.terminator.1.or(frame.caller)) {
            (Terminator::Jump(target), _) => frame.waiting[target.0].push(state),
            (Terminator::Branch { condition, then, otherwise }, _) => {
                let holds = self.read(function, &state, *condition);
                state.guard = self.where_known(state.guard, holds);
                for (target, condition) in [(then, holds), (otherwise, self.terms.not(holds))] {
                    let guard = self.terms.and(state.guard, condition);
                    frame.waiting[target.0]
                        .push(State { guard, registers: state.registers.clone() });
                }
            }
            (Terminator::Return(result), _) => {
                let inputs = function.inputs.iter().map(|input| Some(input.register));
                let slots = inputs.chain([*result]).map(|register| state.registers[register?.0]);
                frame.returns.push(State { guard: state.guard, registers: slots.collect() });
            }
            (Terminator::Throw(declared, exception), site) => {
                let exception = exception.and_then(|it| state.registers[it.0]);
                self.throw(*declared, exception, state.guard, site);
            }
            (Terminator::Rethrow(exception), _) => self.rethrow(frame, &state, *exception),
            (Terminator::Gap(gap), site) => self.gap(Gap::clone(gap), state.guard, site),
        }
    }
}
