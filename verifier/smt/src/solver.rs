//! Decides formulas within a budget, and checks every model.

use std::collections::BTreeMap;

use crate::bit_vectors::BitVectors;
use crate::integers::Integers;
use crate::query::{Reply, Theory, ask};
use crate::term::{Model, Purpose, Term, Terms};
use crate::transcript::Transcript;

/// Z3 resource units for one query and for one callable. Unlike a clock, they are repeatable.
#[derive(Clone, Copy)]
pub struct Budget {
    pub query: u32,
    pub callable: u32,
}

impl Default for Budget {
    fn default() -> Self {
        Self { query: 3_000_000, callable: 20_000_000 }
    }
}

/// For each of the two short attempts that come before a long one.
const ATTEMPT_BUDGET: u32 = 150_000;

/// For each query about invariants, of which a proof takes many.
const LINEAR_BUDGET: u32 = 500_000;

/// Z3 builds a multiplier's circuit without charging for it, so memory needs a limit of its own.
pub(crate) const MAXIMUM_MULTIPLIER_CELLS: u64 = 200_000;

pub enum Answer {
    Unsatisfiable,
    /// The formula has been evaluated to true under this model, without Z3.
    Satisfiable(Model),
    OutOfBudget,
    /// Z3's model is incomplete, or does not satisfy the formula.
    Malformed,
}

/// The queries of one callable.
#[derive(Default)]
pub struct Solver {
    budget: Budget,
    spent: u32,
    /// How many have reached Z3.
    pub queries: u32,
    /// Kept only if the caller puts one here.
    pub transcript: Option<Transcript>,
}

impl Solver {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Tries the plainest inputs first: they cost nothing and make the best counterexamples.
    pub fn check(&mut self, terms: &Terms, formula: Term) -> Answer {
        if formula == Terms::FALSE {
            return Answer::Unsatisfiable;
        }
        let plain = |unit: u128| {
            terms.evaluate(|variable, purpose| match purpose {
                Purpose::Reference => (1 << 24) + u128::from(variable.0),
                Purpose::Scalar => unit,
                Purpose::Length => unit + 1,
            })
        };
        match [0, 1].into_iter().map(plain).find(|model| model.holds(formula)) {
            Some(model) => Answer::Satisfiable(model),
            None => self.ask_z3(terms, formula),
        }
    }

    /// For formulas with sums of many terms, which are hard as circuits and easy as integers.
    pub fn check_linear(&mut self, terms: &Terms, formula: Term) -> Answer {
        if formula == Terms::FALSE {
            return Answer::Unsatisfiable;
        }
        match self.attempt::<Integers>(terms, formula, LINEAR_BUDGET) {
            // Integers admit too much, so a model that fails its check is no fault here.
            Answer::OutOfBudget | Answer::Malformed => match terms.multiplier_cells(formula) {
                0..=MAXIMUM_MULTIPLIER_CELLS => {
                    self.attempt::<BitVectors>(terms, formula, LINEAR_BUDGET)
                }
                _ => Answer::OutOfBudget,
            },
            answer => answer,
        }
    }

    /// Wide products and quotients can defeat bit-vectors and still be easy as integers.
    pub(crate) fn ask_z3(&mut self, terms: &Terms, formula: Term) -> Answer {
        let cells = terms.multiplier_cells(formula);
        let as_bits = |solver: &mut Self, budget| match cells {
            0..=MAXIMUM_MULTIPLIER_CELLS => solver.attempt::<BitVectors>(terms, formula, budget),
            _ => Answer::OutOfBudget,
        };
        if cells > 0 {
            let quick = as_bits(self, ATTEMPT_BUDGET);
            if !matches!(quick, Answer::OutOfBudget) {
                return quick;
            }
            // Integers admit too much, so a model that fails its check is no fault here.
            let loose = self.attempt::<Integers>(terms, formula, ATTEMPT_BUDGET);
            if matches!(loose, Answer::Unsatisfiable | Answer::Satisfiable(_)) {
                return loose;
            }
        }
        as_bits(self, self.budget.query)
    }

    pub(crate) fn attempt<T: Theory>(
        &mut self,
        terms: &Terms,
        formula: Term,
        budget: u32,
    ) -> Answer {
        let budget =
            budget.min(self.budget.query).min(self.budget.callable.saturating_sub(self.spent));
        if budget == 0 {
            return Answer::OutOfBudget;
        }
        let (reply, spent) = ask::<T>(terms, formula, budget);
        self.spent = self.spent.saturating_add(spent);
        self.queries += 1;
        if let Some(transcript) = &mut self.transcript {
            transcript.add_query(terms, formula, budget);
            transcript.add_reply(&reply, spent);
        }
        match reply {
            Reply::Unsatisfiable => Answer::Unsatisfiable,
            Reply::Unknown => Answer::OutOfBudget,
            Reply::Assignment(values) => checked_model(terms, formula, values),
        }
    }
}

/// The first layer of replay. Variables that the formula does not mention are zero.
fn checked_model(terms: &Terms, formula: Term, values: Option<BTreeMap<Term, u128>>) -> Answer {
    let evaluate = |values: BTreeMap<Term, u128>| {
        terms.evaluate(|variable, _| values.get(&variable).copied().unwrap_or(0))
    };
    match values.map(evaluate) {
        Some(model) if model.holds(formula) => Answer::Satisfiable(model),
        _ => Answer::Malformed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conjunction_that_shares_its_parts_is_not_unfolded() {
        let mut terms = Terms::new();
        let mut formula = terms.variable(0, Purpose::Scalar, false);
        for _ in 0..60 {
            let next = terms.variable(0, Purpose::Scalar, false);
            let longer = terms.and(formula, next);
            formula = terms.and(formula, longer);
        }
        assert!(terms.conjuncts(formula) > 1 << 60);
        assert!(matches!(Solver::default().ask_z3(&terms, formula), Answer::Satisfiable(_)));
    }

    #[test]
    fn a_model_that_does_not_satisfy_the_formula_is_malformed() {
        let mut terms = Terms::new();
        let (x, five) = (terms.variable(8, Purpose::Scalar, false), terms.constant(5, 8));
        let formula = terms.equal(x, five);
        let answer = |value| checked_model(&terms, formula, value);
        assert!(matches!(answer(Some([(x, 5)].into())), Answer::Satisfiable(_)));
        assert!(matches!(answer(Some([(x, 6)].into())), Answer::Malformed));
        assert!(matches!(answer(None), Answer::Malformed));
    }
}
