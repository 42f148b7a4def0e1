//! The term evaluator and constant folding against Z3, on the whole of SMT-LIB's meaning. That
//! takes in what lowering rules out: a division by zero, and a shift by the width or more.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{evaluate, number, seeded, variables};
use crate::bit_vectors::BitVectors;
use crate::term::Operator::{self, *};
use crate::term::{BOOL, Term, Terms};
use crate::{Answer, Solver};

const OPERATORS: [Operator; 16] = [
    And,
    Or,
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
    ShiftLeft,
    LogicalShiftRight,
    ArithmeticShiftRight,
];

/// The widths of the integer types.
const WIDTHS: [u32; 4] = [8, 16, 32, 64];

/// Every kind of node over two operands.
fn operations(terms: &mut Terms, a: Term, b: Term) -> Vec<Term> {
    let width = terms.width(a);
    let operators = if width == BOOL { &OPERATORS[..4] } else { &OPERATORS };
    let mut results: Vec<_> = operators.iter().map(|&it| terms.binary(it, a, b)).collect();
    let test = if width == BOOL { a } else { terms.binary(UnsignedLess, a, b) };
    results.extend([terms.not(a), terms.choose(test, b, a)]);
    if width != BOOL {
        // Overflow checks widen by one bit for a sum, and double the width for a product.
        for (to, is_signed) in [width / 2, width + 1, width * 2].into_iter().flat_map(both_signs) {
            let [a, b] = [a, b].map(|it| terms.resize(it, to, is_signed));
            results.extend([a, terms.binary(Subtract, a, b), terms.binary(Multiply, a, b)]);
        }
    }
    results
}

fn both_signs(width: u32) -> [(u32, bool); 2] {
    [(width, false), (width, true)]
}

/// Asks Z3 whether any operation on any of the pairs can differ from what we compute. The operands
/// are variables that the formula pins, as constants would be folded before Z3 saw them.
fn can_differ(width: u32, pairs: &[(i128, i128)], planted_error: u128) -> bool {
    let mut terms = Terms::new();
    let (mut pinned, mut differs) = (Terms::TRUE, Terms::FALSE);
    for &(a, b) in pairs {
        let mut ours = Terms::new();
        let [x, y] = variables(&mut ours, width);
        let results = operations(&mut ours, x, y);
        let model = evaluate(&ours, &[(x, a), (y, b)]);

        let [x, y] = variables(&mut terms, width);
        let [a, b] = [a, b].map(|value| terms.constant(value as u128, width));
        for pin in [terms.equal(x, a), terms.equal(y, b)] {
            pinned = terms.and(pinned, pin);
        }
        let (symbolic, folded) = (operations(&mut terms, x, y), operations(&mut terms, a, b));
        for (index, result) in results.into_iter().enumerate() {
            assert_eq!(terms.value(folded[index]), Some(model.bits(result)), "folding {index}");
            let expected = terms.constant(model.bits(result) ^ planted_error, ours.width(result));
            let agrees = terms.equal(symbolic[index], expected);
            let disagrees = terms.not(agrees);
            differs = terms.or(differs, disagrees);
        }
    }
    let formula = terms.and(pinned, differs);
    match Solver::default().attempt::<BitVectors>(&terms, formula, 3_000_000) {
        Answer::Unsatisfiable => false,
        // A model that our evaluator rejects is the very disagreement that is looked for.
        Answer::Satisfiable(_) | Answer::Malformed => true,
        Answer::OutOfBudget => panic!("Z3 gave no answer"),
    }
}

#[test]
fn z3_agrees_on_booleans() {
    assert!(!can_differ(BOOL, &[(0, 0), (0, 1), (1, 0), (1, 1)], 0));
}

#[test]
fn z3_agrees_on_boundaries_zero_divisors_and_wide_shifts() {
    for width in WIDTHS {
        let (bits, least) = (i128::from(width), -1i128 << (width - 1));
        let values = [least, -7, -1, 0, 1, 3, bits - 1, bits, bits + 1, 1 << (width / 2), !least];
        for a in values {
            assert!(!can_differ(width, &values.map(|b| (a, b)), 0), "{a} at {width} bits");
        }
    }
}

#[test]
fn z3_notices_a_wrong_value() {
    assert!(WIDTHS.into_iter().all(|width| can_differ(width, &[(5, 0)], 2)));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn z3_agrees_on_any_operands(pairs in vec((number(), number()), 1..12)) {
        for width in WIDTHS {
            prop_assert!(!can_differ(width, &pairs, 0), "at {} bits", width);
        }
    }
}
