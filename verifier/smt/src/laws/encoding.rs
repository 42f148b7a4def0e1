//! The terms for integer operations against the exact operations of the IR.

use proptest::prelude::*;
use sharpgate_ir::Arithmetic::{self, *};
use sharpgate_ir::Integer::{self, *};
use sharpgate_ir::scalar;

use super::{evaluate, number, seeded, variables};
use crate::term::{Model, Term, Terms};

const TYPES: [Integer; 9] = [SByte, Byte, Short, UShort, Char, Int, UInt, Long, ULong];
const OPERATORS: [Arithmetic; 10] =
    [Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight];

fn values(ty: Integer) -> impl Iterator<Item = i128> {
    ty.minimum()..=ty.maximum()
}

fn ends(ty: Integer) -> [i128; 7] {
    [ty.minimum(), ty.minimum() + 1, ty.wrap(-1), 0, 1, 2, ty.maximum()]
}

fn integer(model: &Model, ty: Integer, term: Term) -> i128 {
    ty.wrap(model.bits(term) as i128)
}

/// Checks every operation on two symbolic operands, for each pair of values.
fn check_operations(ty: Integer, pairs: impl IntoIterator<Item = (i128, i128)>) {
    let mut terms = Terms::new();
    let [x, y] = variables(&mut terms, ty.bits());
    let [shift] = variables(&mut terms, Int.bits());
    let less = terms.less(ty.is_signed(), x, y);
    let operations = OPERATORS.map(|operator| {
        let operand = if matches!(operator, ShiftLeft | ShiftRight) { shift } else { y };
        let result = terms.arithmetic(operator, ty.is_signed(), x, operand);
        (operator, operand, result, terms.overflows(operator, ty, x, operand))
    });
    for (left, right) in pairs {
        let count = right.rem_euclid(ty.bits().into());
        let model = evaluate(&terms, &[(x, left), (y, right), (shift, count)]);
        assert_eq!(model.holds(less), left < right, "{ty:?}: {left} < {right}");
        for (operator, operand, result, overflows) in operations {
            let right = if operand == shift { count } else { right };
            let exact = scalar::apply(operator, ty, left, right);
            assert_eq!(
                (exact.and(Some(integer(&model, ty, result))), model.holds(overflows)),
                (exact, scalar::overflows(operator, ty, left, right)),
                "{ty:?}: {left} {operator:?} {right}"
            );
        }
    }
}

/// A product with a constant on either side has an encoding of its own.
fn check_scaling(ty: Integer, factor: i128, values: impl IntoIterator<Item = i128>) {
    let mut terms = Terms::new();
    let ([x], constant) = (variables(&mut terms, ty.bits()), terms.integer(ty, factor));
    let sides = [(x, constant), (constant, x)].map(|(a, b)| terms.overflows(Multiply, ty, a, b));
    for value in values {
        let model = evaluate(&terms, &[(x, value)]);
        let expected = scalar::overflows(Multiply, ty, value, factor);
        assert_eq!(sides.map(|it| model.holds(it)), [expected; 2], "{ty:?}: {value} * {factor}");
    }
}

/// The values on both sides of where a product with `factor` starts to overflow.
fn around_overflow(ty: Integer, factor: i128) -> impl Iterator<Item = i128> {
    let limits = [ty.minimum(), ty.maximum()].map(|end| end.checked_div(factor).unwrap_or(end));
    limits.into_iter().flat_map(|limit| limit - 1..=limit + 1).map(move |it| ty.wrap(it))
}

fn check_conversions(from: Integer, values: impl IntoIterator<Item = i128>) {
    let mut terms = Terms::new();
    let [x] = variables(&mut terms, from.bits());
    let conversions = TYPES.map(|to| {
        let converted = terms.resize(x, to.bits(), from.is_signed());
        (to, converted, terms.is_between(from, x, to.minimum(), to.maximum()))
    });
    for value in values {
        let model = evaluate(&terms, &[(x, value)]);
        for (to, converted, fits) in conversions {
            assert_eq!(
                (integer(&model, to, converted), model.holds(fits)),
                (to.wrap(value), to.contains(value)),
                "{from:?} {value} to {to:?}"
            );
        }
    }
}

#[test]
fn every_operation_on_eight_bits_is_encoded_exactly() {
    for ty in [SByte, Byte] {
        check_operations(ty, values(ty).flat_map(|left| values(ty).map(move |it| (left, it))));
        values(ty).for_each(|factor| check_scaling(ty, factor, values(ty)));
        check_conversions(ty, values(ty));
    }
}

#[test]
fn the_ends_of_every_type_are_encoded_exactly() {
    for ty in TYPES {
        for left in ends(ty) {
            check_operations(ty, ends(ty).map(|right| (left, right)));
            check_scaling(ty, left, around_overflow(ty, left).chain(ends(ty)));
        }
        let limits = TYPES.into_iter().flat_map(|to| [to.minimum(), to.maximum()]);
        check_conversions(ty, limits.flat_map(|it| it - 1..=it + 1).map(|it| ty.wrap(it)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_width_is_encoded_exactly(left in number(), right in number()) {
        for ty in TYPES {
            let (left, right) = (ty.wrap(left), ty.wrap(right));
            let values = || around_overflow(ty, right).chain([left]);
            check_operations(ty, values().map(|left| (left, right)));
            check_scaling(ty, right, values());
            check_conversions(ty, [left, right]);
        }
    }

    #[test]
    fn a_range_holds_its_ends_and_nothing_beyond(a in number(), b in number()) {
        let (low, high) = (a.min(b), a.max(b));
        for ty in TYPES.into_iter().filter(|ty| low <= ty.maximum() && ty.minimum() <= high) {
            let mut terms = Terms::new();
            let [x] = variables(&mut terms, ty.bits());
            let inside = terms.is_between(ty, x, low, high);
            for value in [low - 1, low, high, high + 1].map(|it| ty.wrap(it)).into_iter().chain(ends(ty)) {
                let holds = evaluate(&terms, &[(x, value)]).holds(inside);
                prop_assert_eq!(holds, (low..=high).contains(&value), "{:?} {}", ty, value);
            }
        }
    }
}
