//! Decides formulas. This is the only file that talks to Z3.

use std::collections::BTreeMap;

use z3::ast::{BV, Bool};
use z3::{Config, Params, SatResult, StatisticsValue, Tactic};

use crate::term::{BOOL, Model, Node, Operator, Purpose, Term, Terms};

/// Z3 resource units for one query and for one callable. Unlike a clock, they are repeatable.
const QUERY_BUDGET: u32 = 3_000_000;
const CALLABLE_BUDGET: u32 = 20_000_000;

/// What follows simplification. It starts up faster than Z3's own choice for bit-vectors.
const STRATEGY: [&str; 5] = ["propagate-values", "solve-eqs", "simplify", "bit-blast", "sat"];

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
    spent: u32,
    /// How many have reached Z3.
    pub queries: u32,
}

enum Reply {
    Unsatisfiable,
    Assignment(Option<BTreeMap<Term, u128>>),
    Unknown,
}

impl Solver {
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

    pub fn ask_z3(&mut self, terms: &Terms, formula: Term) -> Answer {
        let budget = QUERY_BUDGET.min(CALLABLE_BUDGET.saturating_sub(self.spent));
        if budget == 0 {
            return Answer::OutOfBudget;
        }
        // Only a fresh context makes the model and the cost independent of earlier queries.
        let (reply, spent) = z3::with_z3_config(&Config::new(), || solve(terms, formula, budget));
        self.spent = self.spent.saturating_add(spent);
        self.queries += 1;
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

#[derive(Clone)]
enum Ast {
    Bool(Bool),
    Bits(BV),
}

fn solve(terms: &Terms, formula: Term, budget: u32) -> (Reply, u32) {
    let asts = translate(terms, formula);
    let Some(Ast::Bool(root)) = asts.get(&formula) else { return (Reply::Assignment(None), 0) };
    let solver = STRATEGY
        .iter()
        .fold(Tactic::new("simplify"), |steps, next| steps.and_then(&Tactic::new(next)))
        .solver();
    let mut parameters = Params::new();
    parameters.set_u32("rlimit", budget);
    solver.set_params(&parameters);
    solver.assert(root);
    let reply = match solver.check() {
        SatResult::Unsat => Reply::Unsatisfiable,
        SatResult::Unknown => Reply::Unknown,
        SatResult::Sat => Reply::Assignment(solver.get_model().and_then(|model| {
            let variables =
                asts.iter().filter(|(term, _)| matches!(terms.node(**term), Node::Variable(..)));
            variables.map(|(&term, ast)| Some((term, value_in(&model, ast)?))).collect()
        })),
    };
    let spent = match solver.get_statistics().value("rlimit count") {
        Some(StatisticsValue::UInt(count)) => count,
        _ => budget,
    };
    (reply, spent)
}

fn value_in(model: &z3::Model, ast: &Ast) -> Option<u128> {
    match ast {
        Ast::Bool(ast) => model.eval(ast, true)?.as_bool().map(u128::from),
        Ast::Bits(ast) => model.eval(ast, true)?.as_u64().map(u128::from),
    }
}

/// Translates the terms that `root` is made of. One with operands of the wrong sort is left out,
/// and so is everything above it.
fn translate(terms: &Terms, root: Term) -> BTreeMap<Term, Ast> {
    let mut is_needed = vec![false; root.0 as usize + 1];
    is_needed[root.0 as usize] = true;
    for term in (0..=root.0).rev().map(Term) {
        if is_needed[term.0 as usize] {
            terms.node(term).operands().for_each(|operand| is_needed[operand.0 as usize] = true);
        }
    }
    let mut asts: BTreeMap<Term, Ast> = BTreeMap::new();
    for term in (0..=root.0).map(Term).filter(|term| is_needed[term.0 as usize]) {
        let operands: Option<Vec<&Ast>> =
            terms.node(term).operands().map(|each| asts.get(&each)).collect();
        let ast = operands.and_then(|operands| {
            translate_node(terms.node(term), terms.width(term), &operands, asts.len() as u32)
        });
        asts.extend(ast.map(|ast| (term, ast)));
    }
    asts
}

fn translate_node(node: Node, width: u32, operands: &[&Ast], name: u32) -> Option<Ast> {
    use Ast::{Bits, Bool as Truth};
    Some(match (node, operands) {
        (Node::Constant(value), _) if width == BOOL => Truth(Bool::from_bool(value != 0)),
        (Node::Constant(value), _) => Bits(BV::from_str(width, &value.to_string())?),
        (Node::Variable(..), _) if width == BOOL => Truth(Bool::new_const(name)),
        (Node::Variable(..), _) => Bits(BV::new_const(name, width)),
        (Node::Not(_), [Truth(a)]) => Truth(a.not()),
        (Node::Not(_), [Bits(a)]) => Bits(a.bvnot()),
        (Node::If(..), [Truth(test), Truth(a), Truth(b)]) => Truth(test.ite(a, b)),
        (Node::If(..), [Truth(test), Bits(a), Bits(b)]) if a.get_size() == b.get_size() => {
            Bits(test.ite(a, b))
        }
        (Node::Resize { is_signed, .. }, [Bits(a)]) => {
            Bits(match width.checked_sub(a.get_size()) {
                None => a.extract(width.checked_sub(1)?, 0),
                Some(extra) if is_signed => a.sign_ext(extra),
                Some(extra) => a.zero_ext(extra),
            })
        }
        (Node::Binary(operator, ..), [Truth(a), Truth(b)]) => Truth(match operator {
            Operator::And => Bool::and(&[a, b]),
            Operator::Or => Bool::or(&[a, b]),
            Operator::Xor => a.xor(b),
            Operator::Equal => a.iff(b),
            _ => return None,
        }),
        (Node::Binary(operator, ..), [Bits(a), Bits(b)]) if a.get_size() == b.get_size() => {
            match operator {
                Operator::Equal => Truth(a.eq(b)),
                Operator::UnsignedLess => Truth(a.bvult(b)),
                Operator::SignedLess => Truth(a.bvslt(b)),
                Operator::And => Bits(a.bvand(b)),
                Operator::Or => Bits(a.bvor(b)),
                Operator::Xor => Bits(a.bvxor(b)),
                Operator::Add => Bits(a.bvadd(b)),
                Operator::Subtract => Bits(a.bvsub(b)),
                Operator::Multiply => Bits(a.bvmul(b)),
                Operator::UnsignedDivide => Bits(a.bvudiv(b)),
                Operator::SignedDivide => Bits(a.bvsdiv(b)),
                Operator::UnsignedRemainder => Bits(a.bvurem(b)),
                Operator::SignedRemainder => Bits(a.bvsrem(b)),
                Operator::ShiftLeft => Bits(a.bvshl(b)),
                Operator::LogicalShiftRight => Bits(a.bvlshr(b)),
                Operator::ArithmeticShiftRight => Bits(a.bvashr(b)),
            }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
