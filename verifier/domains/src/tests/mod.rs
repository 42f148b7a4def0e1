//! The tests are inside the crate, since they look at abstract states.

mod budget;
mod gamma;
mod lattice;
mod programs;
mod strength;
mod wrapping;

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_ir::{BlockId, Callable, Function, Instruction, Operation, Program, Terminator};
use sharpgate_lower::{Contracts, Lowerer};

use crate::analysis::observe;
use crate::fixpoint::Observer;
use crate::linear::{Linear, Variable};
use crate::polyhedron::Polyhedron;
use crate::state::State;
use crate::{Analysis, analyse};

const LOOPS: &str = include_str!("loops.cs");

struct Method {
    name: String,
    program: Program,
    callable: Callable,
}

/// The static methods of a file.
fn methods(source: &str) -> Vec<Method> {
    let code = Compilation::new(vec![parse("a.cs", source, &[]).unwrap()]);
    let contracts = Contracts::read(&code);
    let lower = |&id| {
        let mut lowerer = Lowerer::new(&code, &contracts);
        let callable = lowerer.callable(id).0;
        let method = Method { name: code[id].name.clone(), program: lowerer.finish(), callable };
        let gap = method
            .function()
            .blocks
            .iter()
            .find(|it| matches!(it.terminator.0, Terminator::Gap(_)));
        assert!(gap.is_none(), "{gap:?} in {source}");
        method
    };
    code.methods_in(0).iter().filter(|&&id| code[id].is_static).map(lower).collect()
}

fn method(declaration: &str) -> Method {
    methods(&format!("using SharpProof.Attributes; static class C {{ static {declaration} }}"))
        .remove(0)
}

#[derive(Default)]
struct Points(BTreeMap<(BlockId, usize), Vec<State>>);

impl Observer for Points {
    fn point(&mut self, block: BlockId, index: usize, states: &mut [State]) {
        assert!(self.0.insert((block, index), states.to_vec()).is_none(), "a point is seen twice");
    }
}

impl Points {
    /// What is known of the inputs where the function makes this constant.
    fn at_constant(&self, function: &Function, constant: i128) -> Polyhedron {
        let makes_it = |&(&(block, index), _): &(&(BlockId, usize), _)| {
            matches!(function.blocks[block.0].instructions.get(index),
                Some((Instruction::Assign(_, Operation::Integer(it)), _)) if *it == constant)
        };
        let states = self.0.iter().filter(makes_it).flat_map(|point| point.1);
        states.fold(Polyhedron::empty(), |all, state| all.join(&state.clone().settled()))
    }
}

impl Method {
    fn function(&self) -> &Function {
        &self.program[self.callable.body]
    }

    fn input(&self, index: usize) -> Variable {
        Variable::of(self.function(), self.function().inputs[index].register).unwrap()
    }

    fn analysis(&self) -> Analysis {
        analyse(&self.program, self.callable.body, &self.callable.assumptions)
    }

    fn points(&self) -> Points {
        let mut points = Points::default();
        observe(&self.program, self.function(), &self.callable.assumptions, &mut points);
        points
    }
}

fn form(terms: &[(i128, Variable)], constant: i128) -> Linear {
    let add =
        |sum: Linear, term: &(i128, Variable)| sum.combine(1, &term.1.into(), term.0).unwrap();
    terms.iter().fold(constant.into(), add)
}

fn value_of(form: &Linear, point: &[(Variable, i128)]) -> i128 {
    let value = |variable| point.iter().find(|it| it.0 == variable).expect("a stray variable").1;
    form.constant + form.terms.iter().map(|term| term.1 * value(term.0)).sum::<i128>()
}

fn satisfies(constraints: &[Linear], point: &[(Variable, i128)]) -> bool {
    constraints.iter().all(|form| value_of(form, point) <= 0)
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
