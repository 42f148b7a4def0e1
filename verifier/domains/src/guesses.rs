//! Candidates that would hold if nothing wrapped. The solver decides which of them do.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{BlockId, Comparison, Function, Instruction, Operation, Register, Sort, Step};

use crate::affine::Equalities;
use crate::fixpoint::Head;
use crate::flow::{self, is_dead_end};
use crate::linear::{Linear, Variable};
use crate::transfer::exact;

/// For all the loops of a function, in instructions and rows.
pub(crate) const BUDGET: usize = 200_000;
const MAXIMUM_INEQUALITIES: usize = 16;

pub(crate) struct Guesses {
    /// Forms that may be zero modulo the size of their narrowest type.
    pub congruences: Vec<Linear>,
    pub inequalities: Vec<Linear>,
}

pub(crate) fn of(function: &Function, head: &Head<'_>, fuel: &mut usize) -> Guesses {
    let blocks = flow::blocks_in_order(head.body);
    let equalities = karr(function, head, &blocks, fuel).unwrap_or_default();
    Guesses {
        congruences: equalities.rows().to_vec(),
        inequalities: trends(function, head, &blocks),
    }
}

/// The variable of an integer or a reference.
fn numeric(function: &Function, register: Register) -> Option<Variable> {
    Variable::of(function, register).filter(|_| function.sort(register) != Sort::Bool)
}

/// The variable that an instruction writes, and its value if that is linear.
fn assignment(
    function: &Function,
    instruction: &Instruction,
    read: impl Fn(Variable) -> Option<Linear>,
) -> Option<(Variable, Option<Linear>)> {
    let read = |register| read(numeric(function, register)?);
    let value = || match *instruction {
        Instruction::Assign(_, ref operation) => match *operation {
            Operation::Integer(value) => Some(value.into()),
            Operation::Copy(source)
            | Operation::Convert(source)
            | Operation::Length(source)
            | Operation::Bound(source) => read(source),
            Operation::Arithmetic(operator, left, right) => {
                exact(operator, &read(left)?, &read(right)?)
            }
            _ => None,
        },
        _ => None,
    };
    Some((numeric(function, instruction.destination()?)?, value()))
}

/// Karr's analysis of the loop. `None` if the fuel runs out.
fn karr(
    function: &Function,
    head: &Head<'_>,
    blocks: &[BlockId],
    fuel: &mut usize,
) -> Option<Equalities> {
    let is_live = head.liveness.at(head.block);
    let mut entry = head.entry.equalities();
    for &variable in head.assigned.iter().filter(|&&it| is_live(it)) {
        let start =
            variable.at_entry().and_then(|start| Linear::from(variable).minus(&start.into()));
        start.into_iter().for_each(|row| entry.add(row));
    }
    let positions: BTreeMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
    let mut known = BTreeMap::from([(0, entry)]);
    let mut pending = BTreeSet::from([0]);
    while let Some(position) = pending.pop_first() {
        let (block, mut system) = (&function.blocks[blocks[position].0], known[&position].clone());
        *fuel = fuel.checked_sub((1 + block.instructions.len()) * (1 + system.rows().len() / 4))?;
        block.instructions.iter().for_each(|it| assign(function, &it.0, &mut system));
        for edge in flow::edges(block) {
            let Some(&next) = positions.get(&edge.target) else { continue };
            let (mut system, is_live) = (system.clone(), head.liveness.at(edge.target));
            let variables = system.rows().iter().flat_map(Linear::variables);
            let mut gone: Vec<Variable> = variables
                .filter(|&it| !is_live(it) && !matches!(it, Variable::AtEntry(..)))
                .collect();
            gone.extend(edge.projected.iter().filter_map(|&it| numeric(function, it)));
            gone.into_iter().for_each(|variable| system.project(variable));
            let joined = known.get(&next).map(|old| old.join(&system)).unwrap_or(system);
            if known.get(&next) != Some(&joined) {
                known.insert(next, joined);
                pending.insert(next);
            }
        }
    }
    known.remove(&0)
}

fn assign(function: &Function, instruction: &Instruction, system: &mut Equalities) {
    let read = |variable: Variable| {
        let own = system.rows().iter().find(|row| row.terms == [(variable, 1)]);
        Some(own.map_or(variable.into(), |row| (-row.constant).into()))
    };
    let Some((variable, value)) = assignment(function, instruction, read) else { return };
    // The value may be about the variable's old one, so it goes by way of a spare.
    let spare = Variable::Fresh(0, variable.ty());
    let define = |system: &mut Equalities, name: Variable, value: Option<Linear>| {
        value
            .and_then(|value| value.minus(&name.into()))
            .into_iter()
            .for_each(|row| system.add(row));
    };
    define(system, spare, value);
    system.project(variable);
    define(system, variable, Some(spare.into()));
    system.project(spare);
}

/// That each variable keeps to the direction of its steps, and stops where it is compared.
fn trends(function: &Function, head: &Head<'_>, blocks: &[BlockId]) -> Vec<Linear> {
    let is_live = head.liveness.at(head.block);
    let mut temporaries: BTreeMap<Variable, Option<Linear>> = BTreeMap::new();
    let (mut directions, mut comparisons) = (BTreeSet::new(), Vec::new());
    let own = |step: &Step| if let Step::Block(id) = *step { Some(id) } else { None };
    let own: BTreeSet<BlockId> = head.body.iter().filter_map(own).collect();
    let instructions = |&id: &BlockId| {
        let block = &function.blocks[id.0];
        // Neither an inner loop's test nor a check of the runtime's says where this loop stops.
        let may_stop = own.contains(&id)
            && !flow::edges(block).iter().any(|it| is_dead_end(&function.blocks[it.target.0]));
        block.instructions.iter().map(move |it| (&it.0, may_stop))
    };
    for (instruction, may_stop) in blocks.iter().flat_map(instructions) {
        let read = |it| if is_live(it) { Some(it.into()) } else { temporaries.get(&it)?.clone() };
        if let Instruction::Assign(_, Operation::Compare(how, left, right)) = *instruction
            && may_stop
            && let Sort::Integer(_) = function.sort(left)
            && let [Some(left), Some(right)] = [left, right].map(|it| read(numeric(function, it)?))
        {
            comparisons.extend(left.minus(&right).map(|difference| (how, difference)));
        }
        match assignment(function, instruction, read) {
            Some((variable, value)) if !is_live(variable) => {
                temporaries.extend([(variable, value)])
            }
            Some((variable, Some(value))) if !value.terms.is_empty() => {
                let step = value.minus(&variable.into()).and_then(|step| step.as_constant());
                let signs = [1, -1].into_iter().filter(|sign| step.is_none_or(|it| it * sign > 0));
                directions.extend(signs.map(|sign| (variable, sign)));
            }
            _ => {}
        }
    }
    let onward = directions.iter().filter_map(|&(variable, sign)| {
        Linear::from(variable.at_entry()?).combine(sign, &variable.into(), -sign)
    });
    let limits = comparisons.into_iter().filter_map(|(how, difference)| {
        let drift = directions.iter().map(|it| it.1 * difference.coefficient(it.0)).sum::<i128>();
        match drift.signum() {
            1 => Some(difference),
            -1 => Some(difference.negated().offset(-i128::from(how == Comparison::Less))),
            _ => None,
        }
    });
    let limits: BTreeSet<Linear> = limits.take(MAXIMUM_INEQUALITIES).collect();
    let plausible = limits.into_iter().filter(|limit| head.entry.minimum(limit) <= 0);
    onward.chain(plausible).take(MAXIMUM_INEQUALITIES).collect()
}
