//! What each function may do, whatever its inputs. This cheap analysis answers before the solver.

use std::collections::BTreeSet;
use std::ops::Index;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use crate::*;

/// The union over every instruction of a function and of all that it calls.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Any write counts here, even one to a fresh object.
    pub effects: BTreeSet<Effect>,
    pub has_gap: bool,
    pub stores: BTreeSet<Store>,
}

/// Memory that may be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    Field(FieldId),
    Elements,
    /// The other instances of this field's template that may be the same location.
    Twins(FieldId),
    /// All that a `ref` parameter may stand for: anything but records and cells.
    Shared,
    Anything,
}

/// Keeps summaries small at the top of a deep call graph.
const MAXIMUM_STORES: usize = 64;

pub struct Summaries(Vec<Summary>);

impl Summaries {
    pub fn of(program: &Program) -> Self {
        let mut calls: DiGraphMap<usize, ()> = DiGraphMap::new();
        for (caller, function) in program.functions.iter().enumerate() {
            calls.add_node(caller);
            for (instruction, _) in function.blocks.iter().flat_map(|block| &block.instructions) {
                if let Instruction::Call { function, .. } = instruction {
                    program.guard(crate::footprint::Table::Functions, function.0);
                    calls.add_edge(caller, function.0, ());
                }
            }
        }
        let mut summaries = Self(vec![Summary::default(); program.functions.len()]);
        // Callees come first, and functions that call each other share one summary.
        for component in kosaraju_scc(&calls) {
            let blocks = component.iter().flat_map(|&id| &program.functions[id].blocks);
            let summary = summaries.of_blocks(blocks);
            component.iter().for_each(|&id| summaries.0[id] = summary.clone());
        }
        summaries
    }

    pub fn of_blocks<'b>(&self, blocks: impl Iterator<Item = &'b Block>) -> Summary {
        let mut summary = Summary::default();
        for block in blocks {
            for (instruction, _) in &block.instructions {
                self.add(&mut summary, instruction);
            }
            // What is caught still counts, which covers whatever is thrown again.
            match block.terminator.0 {
                Terminator::Throw(thrown, _) => summary.effects.extend([Effect::Throws(thrown)]),
                Terminator::Gap(_) => summary.has_gap = true,
                _ => {}
            }
            summary.has_gap |= block.handler.is_some_and(|handler| handler.is_filtered);
        }
        if summary.stores.len() > MAXIMUM_STORES {
            summary.stores = [Store::Anything].into();
        }
        summary
    }

    fn add(&self, summary: &mut Summary, instruction: &Instruction) {
        if let Some((what, object, _)) = instruction.touch() {
            summary
                .effects
                .insert(Effect::Touches(what, object.is_none().then_some(Origin::Static)));
        }
        let effect = match instruction {
            Instruction::Assign(_, Operation::LoadField { object: None, .. }) => {
                Effect::ReadsStatic
            }
            Instruction::Assign(_, Operation::New { .. }) => Effect::Allocates,
            Instruction::Assign(..) | Instruction::Assume(_) | Instruction::Require { .. } => {
                return;
            }
            Instruction::StoreField { field, .. } => {
                summary.stores.insert(Store::Field(*field));
                Effect::Writes
            }
            Instruction::StoreElement { .. } => {
                summary.stores.insert(Store::Elements);
                Effect::Writes
            }
            Instruction::CheckStore { exception, .. } => {
                Effect::Throws(Thrown { ty: *exception, is_exact: true })
            }
            Instruction::Lock => Effect::Synchronizes,
            Instruction::Call { function, .. } => {
                let callee = &self[*function];
                summary.has_gap |= callee.has_gap;
                summary.stores.extend(&callee.stores);
                return summary.effects.extend(&callee.effects);
            }
            Instruction::External { behaviour, .. } => {
                let writes = behaviour.effects.contains(&Effect::Writes);
                summary.stores.extend(writes.then_some(Store::Anything));
                summary.effects.extend(behaviour.writes_receiver.then_some(Effect::Writes));
                return summary.effects.extend(&behaviour.effects);
            }
        };
        summary.effects.insert(effect);
    }
}

impl Index<FunctionId> for Summaries {
    type Output = Summary;

    fn index(&self, id: FunctionId) -> &Summary {
        &self.0[id.0]
    }
}
