//! What a proof rests on.
//!
//! Clauses are dropped one by one, in their order, for as long as the proof survives. Unlike the
//! solver's own cores, that depends only on the meaning of the code.

use std::collections::BTreeSet;

use sharpgate_ir::{
    Basis, Callable, FunctionId, Instruction, Program, Site, Summaries, Terminator,
};
use sharpgate_smt::Solver;

use crate::judge::proves;
use crate::plan::{Goal, Plan};
use crate::{AssumptionKind, Premise};

/// The core of a goal that is Proven: the clauses that it cannot do without, and then every
/// specification and trusted contract that its code can call.
pub(crate) fn proof_core(
    code @ (program, _): (&Program, &Summaries),
    plan: &Plan,
    goal: &Goal,
    solver: &mut Solver,
) -> Vec<Premise<Site>> {
    let Some(callable) = &plan.callable else { return Vec::new() };
    let (callable, postconditions) = match goal {
        Goal::Precondition(call)
            if call.number.is_none() || proves(code, (&call.isolated, &[]), goal, solver) =>
        {
            (&call.isolated, [].as_slice())
        }
        _ => (callable, plan.postconditions.as_slice()),
    };
    let mut needed = callable.clone();
    let mut premises = Vec::new();
    for (&clause, &kind) in callable.assumptions.iter().zip(&plan.assumption_kinds) {
        let mut without = needed.clone();
        without.assumptions.retain(|&other| other != clause);
        if proves(code, (&without, postconditions), goal, solver) {
            needed = without;
        } else {
            premises.push(Premise { kind, what: String::new(), location: site(program, clause) });
        }
    }
    let Callable { body, assumptions: mut roots, .. } = needed;
    roots.push(body);
    if let Goal::Postcondition(position) = *goal {
        let postcondition = &postconditions[position];
        roots.extend(postcondition.olds.iter().chain([&postcondition.condition]));
    }
    premises.extend(believed(program, roots));
    premises
}

/// A clause returns at the site of all of it, unless the model ends first.
fn site(program: &Program, clause: FunctionId) -> Site {
    let ends = || program[clause].blocks.iter().map(|block| &block.terminator);
    let end = ends().find(|end| matches!(end.0, Terminator::Return(_))).or(ends().next_back());
    end.map_or_else(Site::default, |end| end.1)
}

/// Each member once, at its first call in the source.
fn believed(program: &Program, mut pending: Vec<FunctionId>) -> Vec<Premise<Site>> {
    let (mut seen, mut calls) = (BTreeSet::new(), BTreeSet::new());
    while let Some(function) = pending.pop() {
        let blocks = seen.insert(function).then_some(&program[function].blocks);
        for (instruction, site) in blocks.into_iter().flatten().flat_map(|it| &it.instructions) {
            match instruction {
                Instruction::Call { function, .. } => {
                    let model = program[*function].model_of.as_deref();
                    calls.extend(model.map(|name| (AssumptionKind::ApiSpecification, name, *site)));
                    pending.push(*function);
                }
                Instruction::Require { clauses, .. } => pending.extend(clauses),
                Instruction::External { behaviour, .. } => {
                    let kind = match behaviour.basis {
                        Basis::Worst => continue,
                        Basis::Specification => AssumptionKind::ApiSpecification,
                        Basis::Trust => AssumptionKind::TrustedBoundary,
                    };
                    calls.insert((kind, behaviour.what.trim_matches('`'), *site));
                }
                _ => {}
            }
        }
    }
    let mut calls = Vec::from_iter(calls);
    calls.retain(|call| call.2 != Site::LIBRARY);
    calls.dedup_by_key(|call| (call.0, call.1));
    let premise =
        |(kind, what, location): (_, &str, _)| Premise { kind, what: what.into(), location };
    calls.into_iter().map(premise).collect()
}
