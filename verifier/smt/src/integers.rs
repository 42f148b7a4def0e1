//! Terms as mathematical integers, each standing for its bits read as a signed number.
//!
//! A bitwise result, or a product that does not fit, becomes any number of its width. So every
//! bit-vector solution is a solution here, and "unsatisfiable" carries over. The converse is false.

use std::str::FromStr;

use z3::Tactic;
use z3::ast::{Bool, Int};

use crate::query::{Ast, Theory};
use crate::term::{Node, Operator, Term, Terms, to_signed};

#[derive(Default)]
pub(crate) struct Integers {
    facts: Vec<Bool>,
}

/// The numbers of one width: from `-half` up to, but without, `half`.
struct Range {
    half: Int,
    zero: Int,
}

impl Range {
    fn of(width: u32) -> Option<Self> {
        Some(Self { half: number(1u128 << width.checked_sub(1)?)?, zero: Int::from_i64(0) })
    }

    fn size(&self) -> Int {
        &self.half + &self.half
    }

    fn contains(&self, value: &Int) -> Bool {
        value.ge(self.half.unary_minus()) & value.lt(&self.half)
    }

    fn unsigned(&self, value: &Int) -> Int {
        value.lt(&self.zero).ite(&(value + self.size()), value)
    }

    /// Wraps a value that is at most one size out of range.
    fn wrap_once(&self, value: &Int) -> Int {
        let raised = value.lt(self.half.unary_minus()).ite(&(value + self.size()), value);
        value.ge(&self.half).ite(&(value - self.size()), &raised)
    }
}

fn number(value: impl ToString) -> Option<Int> {
    Int::from_str(&value.to_string()).ok()
}

impl Integers {
    fn any(&mut self, range: &Range, name: u32) -> Int {
        let value = Int::new_const(name);
        self.facts.push(range.contains(&value));
        value
    }

    /// `exact` where `is_exact` holds, and anything elsewhere.
    fn or_any(&mut self, is_exact: Bool, exact: &Int, range: &Range, name: u32) -> Int {
        is_exact.ite(exact, &self.any(range, name))
    }

    /// The quotient, rounded toward zero, and the remainder.
    fn divide(&mut self, range: &Range, dividend: &Int, divisor: &Int, name: u32) -> (Int, Int) {
        let [quotient, rest] = ["q", "r"].map(|part| Int::new_const(format!("{part}{name}")));
        let magnitude = |value: &Int| value.lt(&range.zero).ite(&value.unary_minus(), value);
        let rest_has_sign =
            dividend.lt(&range.zero).ite(&rest.le(&range.zero), &rest.ge(&range.zero));
        let definition = dividend.eq(&quotient * divisor + &rest)
            & magnitude(&rest).lt(magnitude(divisor))
            & rest_has_sign;
        self.facts.push(divisor.eq(&range.zero) | definition);
        (quotient, rest)
    }

    fn binary(
        &mut self,
        operator: Operator,
        [a, b]: [&Int; 2],
        range: &Range,
        name: u32,
    ) -> Ast<Int> {
        use Operator::*;
        Ast::Number(match operator {
            Equal => return Ast::Truth(a.eq(b)),
            SignedLess => return Ast::Truth(a.lt(b)),
            UnsignedLess => return Ast::Truth(range.unsigned(a).lt(range.unsigned(b))),
            Add => range.wrap_once(&(a + b)),
            Subtract => range.wrap_once(&(a - b)),
            Multiply => self.or_any(range.contains(&(a * b)), &(a * b), range, name),
            SignedDivide | SignedRemainder | UnsignedDivide | UnsignedRemainder => {
                let is_signed = matches!(operator, SignedDivide | SignedRemainder);
                let [a, b] =
                    [a, b].map(|each| if is_signed { each.clone() } else { range.unsigned(each) });
                let (quotient, rest) = self.divide(range, &a, &b, name);
                let exact =
                    if matches!(operator, SignedDivide | UnsignedDivide) { quotient } else { rest };
                self.or_any(b.eq(&range.zero).not(), &range.wrap_once(&exact), range, name)
            }
            And | Or | Xor | ShiftLeft | LogicalShiftRight | ArithmeticShiftRight => {
                self.any(range, name)
            }
        })
    }
}

impl Theory for Integers {
    type Number = Int;

    fn translate(
        &mut self,
        terms: &Terms,
        term: Term,
        operands: &[&Ast<Int>],
        name: u32,
    ) -> Option<Ast<Int>> {
        use Ast::{Number, Truth};
        let width = terms.width(term);
        Some(Number(match (terms.node(term), operands) {
            (Node::Constant(bits), _) => number(to_signed(bits, width))?,
            (Node::Variable(..), _) => self.any(&Range::of(width)?, name),
            (Node::Not(_), [Number(a)]) => a.unary_minus() - Int::from_i64(1),
            (Node::If(..), [Truth(test), Number(a), Number(b)]) => test.ite(a, b),
            (Node::Resize { operand, .. }, [Number(a)]) if terms.width(operand) > width => {
                let range = Range::of(width)?;
                let is_near = a.ge(range.half.unary_minus()) & a.lt(range.size());
                self.or_any(is_near, &range.wrap_once(a), &range, name)
            }
            (Node::Resize { is_signed: true, .. }, [Number(a)]) => a.clone(),
            (Node::Resize { operand, .. }, [Number(a)]) => {
                Range::of(terms.width(operand))?.unsigned(a)
            }
            (Node::Binary(operator, left, _), [Number(a), Number(b)]) => {
                return Some(self.binary(operator, [a, b], &Range::of(terms.width(left))?, name));
            }
            _ => return None,
        }))
    }

    fn solver(self, parameters: &mut z3::Params) -> z3::Solver {
        // The complete procedure for real arithmetic can run long without counting its work.
        parameters.set_bool("arith.nl.nra", false);
        let solver = Tactic::new("simplify").and_then(&Tactic::new("smt")).solver();
        self.facts.iter().for_each(|fact| solver.assert(fact));
        solver
    }

    fn value(model: &z3::Model, number: &Int) -> Option<u128> {
        model.eval(number, true)?.as_i64().map(|value| value as u128)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Answer, Solver};
    use crate::term::Purpose;

    /// Whether integers allow the real results on all pairs, or else a wrong one on some pair.
    fn allows(
        build: impl Fn(&mut Terms, Term, Term) -> Term,
        pairs: &[(u128, u128)],
        is_real: bool,
    ) -> bool {
        let mut terms = Terms::new();
        let (mut pinned, mut outcomes) = (Terms::TRUE, Vec::new());
        for &(a, b) in pairs {
            let constants = [a, b].map(|value| terms.constant(value, 8));
            let variables = constants.map(|constant| {
                let variable = terms.variable(8, Purpose::Scalar, false);
                let is_pinned = terms.equal(variable, constant);
                pinned = terms.and(pinned, is_pinned);
                variable
            });
            let real = build(&mut terms, constants[0], constants[1]);
            let result = build(&mut terms, variables[0], variables[1]);
            let is_right = terms.equal(result, real);
            outcomes.push(terms.not(is_right));
        }
        let some_is_wrong = terms.any(outcomes);
        let asked = if is_real { terms.not(some_is_wrong) } else { some_is_wrong };
        let formula = terms.and(pinned, asked);
        match Solver::default().attempt::<Integers>(&terms, formula, 3_000_000) {
            Answer::OutOfBudget => panic!("the query is too hard to say anything"),
            answer => !matches!(answer, Answer::Unsatisfiable),
        }
    }

    fn boundary_pairs() -> Vec<(u128, u128)> {
        let values = [0, 1, 7, 127, 128, 249, 255];
        values.iter().flat_map(|&a| values.map(|b| (a, b))).collect()
    }

    #[test]
    fn every_real_result_is_allowed() {
        use Operator::*;
        for operator in [
            Xor,
            Equal,
            UnsignedLess,
            SignedLess,
            Add,
            Subtract,
            Multiply,
            UnsignedDivide,
            SignedDivide,
            UnsignedRemainder,
            SignedRemainder,
            ArithmeticShiftRight,
        ] {
            assert!(
                allows(|terms, a, b| terms.binary(operator, a, b), &boundary_pairs(), true),
                "{operator:?}"
            );
        }
        assert!(allows(|terms, a, _| terms.not(a), &boundary_pairs(), true));
        for (width, is_signed) in [(4, false), (7, false), (16, false), (16, true)] {
            assert!(
                allows(|terms, a, _| terms.resize(a, width, is_signed), &boundary_pairs(), true),
                "{width}"
            );
        }
    }

    #[test]
    fn sums_and_quotients_allow_nothing_else() {
        use Operator::*;
        let mut pairs = boundary_pairs();
        pairs.retain(|pair| pair.1 != 0);
        for operator in
            [Add, Subtract, UnsignedDivide, SignedDivide, UnsignedRemainder, SignedRemainder]
        {
            assert!(
                !allows(|terms, a, b| terms.binary(operator, a, b), &pairs, false),
                "{operator:?}"
            );
        }
    }
}
