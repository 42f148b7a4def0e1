//! Simplifying a term never changes what it means.
//!
//! A formula over three booleans means its truth table, which is one byte.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{evaluate, seeded, variables};
use crate::term::{BOOL, Operator, Term, Terms};

const CONNECTIVES: usize = 8;

/// Terms, each with the table that was worked out for it without the simplifier.
struct Formulas {
    terms: Terms,
    inputs: [Term; 3],
    made: Vec<(Term, u8)>,
}

impl Formulas {
    fn new() -> Self {
        let mut terms = Terms::new();
        let inputs @ [p, q, r] = variables(&mut terms, BOOL);
        let made = vec![(Terms::FALSE, 0), (Terms::TRUE, 0xFF), (p, 0xAA), (q, 0xCC), (r, 0xF0)];
        Self { terms, inputs, made }
    }

    fn connect(&mut self, connective: usize, operands: [usize; 3]) {
        let [(a, p), (b, q), (c, r)] = operands.map(|index| self.made[index]);
        let terms = &mut self.terms;
        self.made.push(match connective {
            0 => (terms.not(a), !p),
            1 => (terms.binary(Operator::And, a, b), p & q),
            2 => (terms.binary(Operator::Or, a, b), p | q),
            3 => (terms.binary(Operator::Xor, a, b), p ^ q),
            4 => (terms.equal(a, b), !(p ^ q)),
            5 => (terms.choose(a, b, c), p & q | !p & r),
            6 => (terms.any([a, b, c]), p | q | r),
            // The guard of a branch's other arm.
            _ => {
                let opposite = terms.not(b);
                (terms.and(a, opposite), p & !q)
            }
        });
    }

    /// Returns the table of each distinct term.
    fn check(&self) -> BTreeMap<Term, u8> {
        for row in 0..8 {
            let values = [0, 1, 2].map(|bit| (self.inputs[bit], row >> bit & 1));
            let model = evaluate(&self.terms, &values);
            for &(term, table) in &self.made {
                let node = self.terms.node(term);
                assert_eq!(model.holds(term), table >> row & 1 == 1, "{node:?} in row {row}");
            }
        }
        self.made.iter().copied().collect()
    }

    fn connect_all_pairs(&mut self, connectives: &[usize]) {
        self.made = self.check().into_iter().collect();
        let count = self.made.len();
        for pair in 0..count * count {
            connectives.iter().for_each(|&it| self.connect(it, [pair / count, pair % count, 0]));
        }
    }
}

#[test]
fn every_two_levels_of_and_and_or_over_literals_keep_their_meaning() {
    let mut formulas = Formulas::new();
    for connectives in [&[0][..], &[1, 2], &[1, 2]] {
        formulas.connect_all_pairs(connectives);
    }
    assert!(formulas.check().len() > 5_000);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_formula_keeps_its_meaning_and_a_guard_implies_what_it_extends(
        steps in vec((0..CONNECTIVES, any::<[Index; 3]>()), 1..40),
    ) {
        let mut formulas = Formulas::new();
        for (connective, operands) in steps {
            formulas.connect(connective, operands.map(|it| it.index(formulas.made.len())));
        }
        let tables = formulas.check();
        for (&guard, narrow) in &tables {
            for (&earlier, wide) in &tables {
                prop_assert!(!formulas.terms.extends(guard, earlier) || narrow & !wide == 0);
            }
        }
    }

    #[test]
    fn the_shortcuts_on_bit_vectors_keep_their_meaning(a: u8, b: u8, test: bool) {
        let mut terms = Terms::new();
        let ([x, y], [p]) = (variables(&mut terms, 8), variables(&mut terms, BOOL));
        let (inverse, wide) = (terms.not(x), terms.resize(x, 32, true));
        let expected = [
            (inverse, !a),
            (terms.not(inverse), a),
            (terms.resize(x, 8, true), a),
            (terms.resize(wide, 8, true), a),
            (terms.equal(x, x), 1),
            (terms.equal(y, x), (a == b).into()),
            (terms.binary(Operator::And, x, inverse), 0),
            (terms.binary(Operator::Or, x, inverse), 0xFF),
            (terms.choose(Terms::TRUE, x, y), a),
            (terms.choose(Terms::FALSE, x, y), b),
            (terms.choose(p, y, y), b),
            (terms.choose(p, x, y), if test { a } else { b }),
        ];
        let model = evaluate(&terms, &[(x, a.into()), (y, b.into()), (p, test.into())]);
        prop_assert_eq!(expected.map(|it| model.bits(it.0)), expected.map(|it| it.1.into()));
    }
}
