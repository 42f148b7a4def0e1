//! Terms as Z3's bit-vectors. This translation is exact.

use z3::ast::BV;
use z3::{Params, Tactic};

use crate::products::Products;
use crate::query::{Ast, Theory};
use crate::term::{Node, Operator, Term, Terms};

/// What follows simplification. It starts up faster than Z3's own choice for bit-vectors.
const STRATEGY: [&str; 5] = ["propagate-values", "solve-eqs", "simplify", "bit-blast", "sat"];

#[derive(Default)]
pub(crate) struct BitVectors {
    products: Products,
}

impl Theory for BitVectors {
    type Number = BV;

    fn translate(
        &mut self,
        terms: &Terms,
        term: Term,
        operands: &[&Ast<BV>],
        name: u32,
    ) -> Option<Ast<BV>> {
        use Ast::{Number as Bits, Truth};
        let (node, width) = (terms.node(term), terms.width(term));
        self.products.count(terms, term);
        Some(match (node, operands) {
            (Node::Constant(value), _) => Bits(BV::from_str(width, &value.to_string())?),
            (Node::Variable(..), _) => Bits(BV::new_const(name, width)),
            (Node::Not(_), [Bits(a)]) => Bits(a.bvnot()),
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

    fn solver(self, parameters: &mut Params) -> z3::Solver {
        if !self.products.may_be_flattened_after_substitution() {
            parameters.set_bool("flat", false);
        }
        let mut at_first = Params::new();
        at_first.set_bool("flat", self.products.may_be_flattened());
        let then = |steps: Tactic, next: &&str| steps.and_then(&Tactic::new(next));
        STRATEGY.iter().fold(Tactic::new("simplify").with(&at_first), then).solver()
    }

    fn value(model: &z3::Model, number: &BV) -> Option<u128> {
        model.eval(number, true)?.as_u64().map(u128::from)
    }
}
