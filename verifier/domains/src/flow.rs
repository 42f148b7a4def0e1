//! A function's edges, and which variables are worth tracking where.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{
    Block, BlockId, Function, Instruction, Operation, Register, Sort, Step, Terminator,
};

use crate::linear::Variable;

/// Those that are read soonest stay. To leave one out only loses its facts.
const MAXIMUM_LIVE: usize = 24;
const MAXIMUM_SWEEPS: usize = 8;

pub(crate) struct Edge {
    pub target: BlockId,
    /// A `bool`, with its value on this edge.
    pub guard: Option<(Register, bool)>,
    /// Registers that may hold anything once the edge is taken.
    pub projected: Vec<Register>,
}

/// Every way in which a block can go on to another.
pub(crate) fn edges(block: &Block) -> Vec<Edge> {
    let edge = |target, guard| Edge { target, guard, projected: Vec::new() };
    let mut edges = match block.terminator.0 {
        Terminator::Branch { condition, then, otherwise } => {
            vec![edge(then, Some((condition, true))), edge(otherwise, Some((condition, false)))]
        }
        ref other => other.successors().into_iter().map(|target| edge(target, None)).collect(),
    };
    edges.extend(block.handler.map(|handler| {
        let unset = block.instructions.last().and_then(|last| last.0.destination());
        let projected = unset.into_iter().chain([handler.exception]).collect();
        Edge { target: handler.block, guard: None, projected }
    }));
    edges
}

/// Half of all branches lead to a bare `Throw`, where no state is of use.
pub(crate) fn is_dead_end(block: &Block) -> bool {
    block.instructions.is_empty()
        && matches!(block.terminator.0, Terminator::Throw(..))
        && edges(block).is_empty()
}

pub(crate) fn blocks_in_order(steps: &[Step]) -> Vec<BlockId> {
    let blocks = |step: &Step| match step {
        Step::Block(block) => vec![*block],
        Step::Loop { body, .. } => blocks_in_order(body),
    };
    steps.iter().flat_map(blocks).collect()
}

pub(crate) fn assigned(function: &Function, blocks: &[BlockId]) -> BTreeSet<Variable> {
    let written = |id: &BlockId| {
        let block = &function.blocks[id.0];
        let destinations = block.instructions.iter().filter_map(|it| it.0.destination());
        destinations.chain(edges(block).into_iter().flat_map(|edge| edge.projected))
    };
    blocks.iter().flat_map(written).filter_map(|it| Variable::of(function, it)).collect()
}

/// The variables that are live at the start of each block, with how many blocks away each is read.
pub(crate) struct Liveness(Vec<BTreeMap<Variable, u32>>);

impl Liveness {
    pub(crate) fn of(function: &Function, steps: &[Step]) -> Self {
        let mut instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        let has_lengths = instructions.any(|instruction| {
            use Operation::{Bound, Length, New};
            matches!(
                instruction.0,
                Instruction::Assign(_, Length(_) | Bound(_) | New { length: Some(_), .. })
            )
        });
        let mut liveness = Self(vec![BTreeMap::new(); function.blocks.len()]);
        let order = blocks_in_order(steps);
        for _ in 0..MAXIMUM_SWEEPS {
            let mut has_changed = false;
            for &id in order.iter().rev() {
                let live = liveness.before(function, &function.blocks[id.0], has_lengths);
                has_changed |= !live.keys().eq(liveness.0[id.0].keys());
                liveness.0[id.0] = live;
            }
            if !has_changed {
                break;
            }
        }
        liveness
    }

    pub(crate) fn at(&self, block: BlockId) -> impl Fn(Variable) -> bool {
        move |variable| self.0[block.0].contains_key(&variable)
    }

    fn before(
        &self,
        function: &Function,
        block: &Block,
        has_lengths: bool,
    ) -> BTreeMap<Variable, u32> {
        let variable = |register| {
            Variable::of(function, register)
                .filter(|it| has_lengths || !matches!(it, Variable::Length(_)))
        };
        let mut live: BTreeMap<Variable, u32> = BTreeMap::new();
        for edge in edges(block) {
            for (&later, &distance) in &self.0[edge.target.0] {
                let nearest = live.entry(later).or_insert(u32::MAX);
                *nearest = (distance + 1).min(*nearest);
            }
            live.extend(edge.guard.and_then(|guard| variable(guard.0)).map(|it| (it, 0)));
        }
        // A postcondition reads the inputs.
        if let Terminator::Return(result) = block.terminator.0 {
            let inputs = function.inputs.iter().map(|input| input.register);
            live.extend(inputs.chain(result).filter_map(variable).map(|it| (it, 0)));
        }
        for (instruction, _) in block.instructions.iter().rev() {
            let written = instruction.destination().and_then(variable);
            let is_needed = written.is_some_and(|it| live.remove(&it).is_some());
            let read = operands(function, instruction, is_needed);
            live.extend(read.into_iter().filter_map(variable).map(|it| (it, 0)));
        }
        if live.len() > MAXIMUM_LIVE {
            let mut nearest: Vec<_> = live.into_iter().collect();
            nearest.sort_by_key(|entry| entry.1);
            live = nearest.into_iter().take(MAXIMUM_LIVE).collect();
        }
        live
    }
}

/// The registers whose values or lengths matter to an instruction.
fn operands(function: &Function, instruction: &Instruction, is_needed: bool) -> Vec<Register> {
    let number = |value: Register| (function.sort(value) != Sort::Reference).then_some(value);
    match *instruction {
        Instruction::Assign(_, ref operation) => match *operation {
            Operation::Copy(source) => is_needed.then_some(source).into_iter().collect(),
            Operation::Not(source)
            | Operation::Convert(source)
            | Operation::Fits(source, _)
            | Operation::Length(source)
            | Operation::Bound(source)
            | Operation::LoadElement { index: source, .. }
            | Operation::New { length: Some(source), .. } => vec![source],
            Operation::Arithmetic(_, left, right)
            | Operation::Overflows(_, left, right)
            | Operation::Compare(_, left, right) => {
                [left, right].into_iter().filter_map(number).collect()
            }
            _ => Vec::new(),
        },
        Instruction::StoreField { value, .. } => number(value).into_iter().collect(),
        Instruction::StoreElement { index, value, .. } => {
            number(value).into_iter().chain([index]).collect()
        }
        Instruction::Call { ref arguments, .. } | Instruction::Require { ref arguments, .. } => {
            arguments.clone()
        }
        _ => Vec::new(),
    }
}
