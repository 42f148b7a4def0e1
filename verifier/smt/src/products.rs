//! What flattening would do to a formula's products.
//!
//! Z3 rewrites nested products as one, which proves their order irrelevant but forgets what they
//! share: `x` squared twelve times becomes 4,095 multipliers, and nothing charges for them.

use std::collections::BTreeMap;

use crate::solver::MAXIMUM_MULTIPLIER_CELLS;
use crate::term::{BOOL, Node, Operator, Term, Terms};

/// Solving an equation can put any product inside any other, so each may double the factors.
const MOST_PRODUCTS_TO_SUBSTITUTE: u32 = 6;

#[derive(Default)]
pub(crate) struct Products {
    /// The most variables that each number can multiply, if what is between them simplifies away.
    factors: BTreeMap<Term, u64>,
    flattened_cells: u64,
    of_variables: u32,
}

impl Products {
    /// Takes each term once, after its operands.
    pub(crate) fn count(&mut self, terms: &Terms, term: Term) {
        let (node, width) = (terms.node(term), terms.width(term));
        let of = |operand: Term| self.factors.get(&operand).copied().unwrap_or(0);
        let factors = match node {
            _ if width == BOOL => return,
            Node::Variable(..) => 1,
            Node::Binary(Operator::Multiply, a, b) if of(a) > 0 && of(b) > 0 => {
                let factors = of(a).saturating_add(of(b));
                let cells = (factors - 1).saturating_mul(u64::from(width).pow(2));
                self.flattened_cells = self.flattened_cells.saturating_add(cells);
                self.of_variables += 1;
                factors
            }
            _ => node.operands().map(of).max().unwrap_or(0),
        };
        self.factors.insert(term, factors);
    }

    pub(crate) fn may_be_flattened(&self) -> bool {
        self.flattened_cells <= MAXIMUM_MULTIPLIER_CELLS
    }

    pub(crate) fn may_be_flattened_after_substitution(&self) -> bool {
        self.may_be_flattened() && self.of_variables <= MOST_PRODUCTS_TO_SUBSTITUTE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Purpose;

    /// Whether it may be flattened, before and after substitution.
    fn after(steps: u32, step: impl Fn(&mut Terms, Term) -> Term) -> [bool; 2] {
        let mut terms = Terms::new();
        let start = terms.variable(64, Purpose::Scalar, false);
        let root = (0..steps).fold(start, |so_far, _| step(&mut terms, so_far));
        let mut products = Products::default();
        terms.parts(root).for_each(|term| products.count(&terms, term));
        [products.may_be_flattened(), products.may_be_flattened_after_substitution()]
    }

    #[test]
    fn only_products_that_could_grow_stay_nested() {
        let square = |terms: &mut Terms, x| terms.binary(Operator::Multiply, x, x);
        let scale = |terms: &mut Terms, x| {
            let factor = terms.constant(31, 64);
            terms.binary(Operator::Multiply, x, factor)
        };
        let add_a_square = |terms: &mut Terms, sum| {
            let x = terms.variable(64, Purpose::Scalar, false);
            let product = square(terms, x);
            terms.binary(Operator::Add, sum, product)
        };
        assert_eq!(after(3, square), [true; 2], "an eighth power");
        assert_eq!(after(6, square), [false; 2], "a 64th power");
        assert_eq!(after(40, scale), [true; 2], "constant factors");
        assert_eq!(after(7, add_a_square), [true, false], "squares that equations could chain");
    }
}
