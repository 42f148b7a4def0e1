//! One query to Z3, in a theory that says how numbers are represented.

use std::collections::BTreeMap;

use z3::ast::Bool;
use z3::{Config, Params, SatResult, StatisticsValue};

use crate::term::{BOOL, Node, Operator, Term, Terms};

const MAXIMUM_CONJUNCTS: u64 = 10_000;

pub(crate) enum Ast<Number> {
    Truth(Bool),
    Number(Number),
}

pub(crate) trait Theory: Default {
    type Number;

    /// Translates a term that is, or is made of, numbers. `None` if its sorts do not fit.
    fn translate(
        &mut self,
        terms: &Terms,
        term: Term,
        operands: &[&Ast<Self::Number>],
        name: u32,
    ) -> Option<Ast<Self::Number>>;

    /// A solver that holds whatever the translation took for granted.
    fn solver(self, parameters: &mut Params) -> z3::Solver;

    fn value(model: &z3::Model, number: &Self::Number) -> Option<u128>;
}

#[derive(Debug)]
pub(crate) enum Reply {
    Unsatisfiable,
    /// `None` unless every variable of the formula has a value.
    Assignment(Option<BTreeMap<Term, u128>>),
    Unknown,
}

/// The reply and the resource units spent. Only a fresh context makes both independent of
/// earlier queries.
pub(crate) fn ask<T: Theory>(terms: &Terms, formula: Term, budget: u32) -> (Reply, u32) {
    z3::with_z3_config(&Config::new(), || solve::<T>(terms, formula, budget))
}

fn solve<T: Theory>(terms: &Terms, formula: Term, budget: u32) -> (Reply, u32) {
    let mut theory = T::default();
    let asts = translate(&mut theory, terms, formula);
    let Some(Ast::Truth(root)) = asts.get(&formula) else { return (Reply::Assignment(None), 0) };
    let mut parameters = Params::new();
    parameters.set_u32("rlimit", budget);
    // Z3 would otherwise take Ctrl-C for itself, and only give up on the query.
    parameters.set_bool("ctrl_c", false);
    let solver = theory.solver(&mut parameters);
    solver.set_params(&parameters);
    // Z3 takes a conjunction apart before it counts any work, and visits a shared part each time.
    match terms.conjuncts(formula) {
        0..=MAXIMUM_CONJUNCTS => solver.assert(root),
        _ => solver.assert(root.iff(Bool::from_bool(true))),
    }
    let reply = match solver.check() {
        SatResult::Unsat => Reply::Unsatisfiable,
        SatResult::Unknown => Reply::Unknown,
        SatResult::Sat => Reply::Assignment(solver.get_model().and_then(|model| {
            let value = |ast: &Ast<T::Number>| match ast {
                Ast::Truth(truth) => model.eval(truth, true)?.as_bool().map(u128::from),
                Ast::Number(number) => T::value(&model, number),
            };
            let variables =
                asts.iter().filter(|each| matches!(terms.node(*each.0), Node::Variable(..)));
            variables.map(|(&term, ast)| Some((term, value(ast)?))).collect()
        })),
    };
    let spent = match solver.get_statistics().value("rlimit count") {
        Some(StatisticsValue::UInt(count)) => count,
        _ => budget,
    };
    (reply, spent)
}

/// A term with operands of the wrong sort is left out, and so is everything above it.
fn translate<T: Theory>(
    theory: &mut T,
    terms: &Terms,
    root: Term,
) -> BTreeMap<Term, Ast<T::Number>> {
    use Ast::Truth;
    let mut asts = BTreeMap::new();
    for (name, term) in (0..).zip(terms.parts(root)) {
        let node = terms.node(term);
        let operands: Option<Vec<_>> = node.operands().map(|each| asts.get(&each)).collect();
        let Some(operands) = operands else { continue };
        let is_bool = terms.width(term) == BOOL;
        let ast = match (node, operands.as_slice()) {
            (Node::Constant(value), _) if is_bool => Some(Truth(Bool::from_bool(value != 0))),
            (Node::Variable(..), _) if is_bool => Some(Truth(Bool::new_const(name))),
            (Node::Not(_), [Truth(a)]) => Some(Truth(a.not())),
            (Node::If(..), [Truth(test), Truth(a), Truth(b)]) => Some(Truth(test.ite(a, b))),
            (Node::Binary(operator, ..), [Truth(a), Truth(b)]) => match operator {
                Operator::And => Some(Truth(Bool::and(&[a, b]))),
                Operator::Or => Some(Truth(Bool::or(&[a, b]))),
                Operator::Xor => Some(Truth(a.xor(b))),
                Operator::Equal => Some(Truth(a.iff(b))),
                _ => None,
            },
            _ => theory.translate(terms, term, &operands, name),
        };
        asts.extend(ast.map(|ast| (term, ast)));
    }
    asts
}
