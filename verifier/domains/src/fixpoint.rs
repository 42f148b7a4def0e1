//! Carries states through a function, and iterates each loop until its head is stable.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{Block, BlockId, Function, Instruction, Operation, Sort, Step};

use crate::flow::{self, Liveness, is_dead_end};
use crate::linear::Variable;
use crate::polyhedron::Polyhedron;
use crate::state::State;
use crate::transfer::Transfer;

/// Past this much work, only intervals are kept and no loop is iterated.
pub(crate) const BUDGET: usize = 500_000;
const MAXIMUM_ROUNDS: usize = 12;
const ROUNDS_THAT_ADMIT_ROWS: usize = 4;
const MAXIMUM_STATES_APART: usize = 6;
/// The work of a join, in blocks.
const JOIN_COST: usize = 4;

/// Sees the states that hold on every run, and none of those on the way to a fixpoint.
pub(crate) trait Observer {
    /// Before the instruction with this index, or before the terminator. A run is in one of them.
    fn point(&mut self, block: BlockId, index: usize, states: &mut [State]);

    fn head(&mut self, _head: Head<'_>) {}
}

pub(crate) struct Head<'a> {
    pub block: BlockId,
    pub body: &'a [Step],
    pub liveness: &'a Liveness,
    pub assigned: &'a BTreeSet<Variable>,
    pub entry: &'a Polyhedron,
    pub invariant: &'a Polyhedron,
}

struct Fixpoint<'a> {
    function: &'a Function,
    liveness: Liveness,
    arriving: BTreeMap<BlockId, Vec<State>>,
    observer: &'a mut dyn Observer,
    is_final: bool,
    work: usize,
}

/// Gives the work that was done.
pub(crate) fn run(
    function: &Function,
    steps: &[Step],
    entry: Polyhedron,
    observer: &mut dyn Observer,
) -> usize {
    let liveness = Liveness::of(function, steps);
    let arriving = [(BlockId(0), vec![entry.into()])].into();
    let mut fixpoint = Fixpoint { function, liveness, arriving, observer, is_final: true, work: 0 };
    fixpoint.steps(steps);
    fixpoint.work
}

impl Fixpoint<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Block(block) => self.block(*block),
                Step::Loop { head, body, blocks } => self.cycle(*head, body, blocks),
            }
        }
    }

    fn merge(&mut self, states: Vec<State>) -> Polyhedron {
        let mut merged = Polyhedron::empty();
        for mut state in states {
            self.charge(&mut state, JOIN_COST);
            merged = merged.join(&state.settled());
        }
        merged
    }

    fn charge(&mut self, state: &mut State, times: usize) {
        if self.work > BUDGET {
            state.values.drop_relations();
        }
        self.work += times * state.values.weight();
    }

    fn take(&mut self, block: BlockId) -> Vec<State> {
        self.arriving.remove(&block).unwrap_or_default()
    }

    /// The two sides of `a && b` meet in such a block, and a join there would lose both guards.
    fn only_passes_on_truth(&self, block: &Block) -> bool {
        block.instructions.iter().all(|instruction| {
            matches!(instruction.0, Instruction::Assign(to, Operation::Copy(_) | Operation::Not(_))
                if self.function.sort(to) == Sort::Bool)
        })
    }

    fn block(&mut self, id: BlockId) {
        let (function, mut states) = (self.function, self.take(id));
        let block = &function.blocks[id.0];
        let stay_apart = states.len() <= MAXIMUM_STATES_APART && self.only_passes_on_truth(block);
        if states.len() > 1 && !stay_apart {
            states = vec![self.merge(states).into()];
        }
        for index in 0..=block.instructions.len() {
            if self.is_final && !states.is_empty() {
                self.observer.point(id, index, &mut states);
            }
            let Some((instruction, _)) = block.instructions.get(index) else { break };
            for state in &mut states {
                Transfer { function, state }.execute(instruction);
                self.work += 1 + state.values.rows().len();
                if self.work > BUDGET {
                    state.values.drop_relations();
                }
            }
        }
        states.into_iter().for_each(|state| self.leave(block, state));
    }

    fn leave(&mut self, block: &Block, mut state: State) {
        self.charge(&mut state, 1);
        let variable = |register| Variable::of(self.function, register);
        let mut edges = flow::edges(block);
        edges.retain(|edge| !is_dead_end(&self.function.blocks[edge.target.0]));
        for (mut state, edge) in std::iter::repeat_n(state, edges.len()).zip(edges) {
            if let Some((Some(guard), truth)) = edge.guard.map(|it| (variable(it.0), it.1)) {
                state.assume(guard, truth);
            }
            edge.projected.into_iter().filter_map(variable).for_each(|it| state.project(it));
            if !state.values.is_empty() {
                state.retain(self.liveness.at(edge.target));
                self.arriving.entry(edge.target).or_default().push(state);
            }
        }
    }

    fn cycle(&mut self, head: BlockId, body: &[Step], blocks: &[BlockId]) {
        let entering = self.take(head);
        let entry = self.merge(entering);
        if entry.is_empty() {
            return;
        }
        let outside = std::mem::take(&mut self.arriving);
        let is_final = std::mem::replace(&mut self.is_final, false);
        let assigned = flow::assigned(self.function, blocks);
        // What the loop does not assign stays as it was, whatever became of the iteration.
        let mut untouched = entry.clone();
        untouched.retain(|variable| !assigned.contains(&variable));
        let invariant = self.iterate(head, body, &entry).unwrap_or_default().meet(&untouched);
        (self.arriving, self.is_final) = (outside, is_final);
        if is_final {
            let (liveness, assigned, entry, invariant) =
                (&self.liveness, &assigned, &entry, &invariant);
            self.observer.head(Head { block: head, body, liveness, assigned, entry, invariant });
        }
        self.pass(head, body, invariant);
    }

    /// Runs the body once, and gives the states on the back edges.
    fn pass(&mut self, head: BlockId, body: &[Step], start: Polyhedron) -> Vec<State> {
        self.arriving.insert(head, vec![start.into()]);
        self.steps(body);
        self.take(head)
    }

    /// `None` if it gives up.
    fn iterate(&mut self, head: BlockId, body: &[Step], entry: &Polyhedron) -> Option<Polyhedron> {
        let mut candidate = entry.clone();
        for round in 0..MAXIMUM_ROUNDS {
            (self.work <= BUDGET).then_some(())?;
            self.arriving.clear();
            let returning = self.pass(head, body, candidate.closed());
            let back = self.merge(returning);
            self.work += 2 * JOIN_COST * candidate.weight();
            if candidate.includes(&back) {
                // Narrowing: a run at the head has just entered, or has just come round.
                return Some(candidate.meet(&entry.join(&back)));
            }
            candidate = match round {
                0 => candidate.join_with_slopes(&back),
                _ => candidate.widen(&back, round < ROUNDS_THAT_ADMIT_ROWS),
            };
        }
        None
    }
}
