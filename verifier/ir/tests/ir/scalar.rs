//! Exact integer operations against Rust's own fixed-width ones.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sharpgate_ir::Arithmetic::{self, *};
use sharpgate_ir::Integer::{self, *};
use sharpgate_ir::scalar::{apply, overflows};

const TYPES: [Integer; 9] = [SByte, Byte, Short, UShort, Char, Int, UInt, Long, ULong];
const OPERATORS: [Arithmetic; 10] =
    [Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight];

/// Evaluates `$body` with `$native` as Rust's counterpart of the type.
macro_rules! natively {
    ($ty:expr, $native:ident => $body:expr) => {
        natively!($ty, $native, $body, SByte i8, Byte u8, Short i16, UShort u16, Char u16,
            Int i32, UInt u32, Long i64, ULong u64)
    };
    ($ty:expr, $native:ident, $body:expr, $($name:ident $rust:ty),*) => {
        match $ty {$($name => { type $native = $rust; $body })*}
    };
}

/// The wrapped result and whether the checked operation fails. `None` for a division by zero.
fn native(operator: Arithmetic, ty: Integer, left: i128, right: i128) -> Option<(i128, bool)> {
    natively!(ty, Native => {
        let (a, b) = (left as Native, right as Native);
        let (wrapped, checked) = match operator {
            Divide | Remainder if b == 0 => return None,
            Add => (a.wrapping_add(b), a.checked_add(b)),
            Subtract => (a.wrapping_sub(b), a.checked_sub(b)),
            Multiply => (a.wrapping_mul(b), a.checked_mul(b)),
            Divide => (a.wrapping_div(b), a.checked_div(b)),
            Remainder => (a.wrapping_rem(b), a.checked_rem(b)),
            And => (a & b, Some(0)),
            Or => (a | b, Some(0)),
            Xor => (a ^ b, Some(0)),
            ShiftLeft => (a << right, Some(0)),
            ShiftRight => (a >> right, Some(0)),
        };
        Some((wrapped.into(), checked.is_none()))
    })
}

fn check_operations(ty: Integer, left: i128, right: i128) {
    for operator in OPERATORS {
        // Lowering has masked a shift count.
        let is_shift = matches!(operator, ShiftLeft | ShiftRight);
        let right = if is_shift { right.rem_euclid(ty.bits().into()) } else { right };
        let expected = native(operator, ty, left, right);
        assert_eq!(
            (apply(operator, ty, left, right), overflows(operator, ty, left, right)),
            (expected.map(|it| it.0), expected.is_some_and(|it| it.1)),
            "{ty:?}: {left} {operator:?} {right}"
        );
    }
}

fn check_conversions(value: i128) {
    for ty in TYPES {
        let expected =
            natively!(ty, Native => (i128::from(value as Native), Native::try_from(value).is_ok()));
        assert_eq!((ty.wrap(value), ty.contains(value)), expected, "{value} to {ty:?}");
    }
}

#[test]
fn each_range_is_the_native_one() {
    for ty in TYPES {
        let expected =
            natively!(ty, Native => (Native::MIN.into(), Native::MAX.into(), Native::BITS));
        assert_eq!((ty.minimum(), ty.maximum(), ty.bits()), expected);
    }
}

#[test]
fn every_operation_on_eight_bits_is_the_native_one() {
    for ty in [SByte, Byte] {
        for left in ty.minimum()..=ty.maximum() {
            (ty.minimum()..=ty.maximum()).for_each(|right| check_operations(ty, left, right));
        }
    }
}

#[test]
fn operations_on_the_ends_of_every_type_are_the_native_ones() {
    for ty in TYPES {
        let ends = [ty.minimum(), ty.minimum() + 1, ty.wrap(-1), 0, 1, 2, ty.maximum()];
        for left in ends {
            ends.iter().for_each(|&right| check_operations(ty, left, right));
        }
    }
}

#[test]
fn conversions_of_every_sixteen_bit_value_are_the_native_ones() {
    (i16::MIN.into()..=u16::MAX.into()).chain([i128::MIN, i128::MAX]).for_each(check_conversions);
}

/// Uniform bits would nearly always overflow a product, and never sit on a boundary.
fn bits() -> impl Strategy<Value = i128> {
    prop_oneof![
        (any::<i128>(), 0..128u32).prop_map(|(bits, dropped)| bits >> dropped),
        (select(&[-1, 1][..]), 0..=64u32, -2..=2i128)
            .prop_map(|(sign, power, step): (i128, u32, _)| (sign << power) + step),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn operations_at_every_width_are_the_native_ones(left in bits(), right in bits()) {
        TYPES.iter().for_each(|&ty| check_operations(ty, ty.wrap(left), ty.wrap(right)));
    }

    #[test]
    fn conversions_at_every_width_are_the_native_ones(value in bits()) {
        check_conversions(value);
    }
}
