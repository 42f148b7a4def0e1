//! The IR's integer operations as bit-vector terms.

use sharpgate_ir::{Arithmetic, Integer};

use crate::term::{Operator, Term, Terms};

impl Terms {
    pub(crate) fn integer(&mut self, ty: Integer, value: i128) -> Term {
        self.constant(value as u128, ty.bits())
    }

    pub(crate) fn less(&mut self, is_signed: bool, left: Term, right: Term) -> Term {
        let operator = if is_signed { Operator::SignedLess } else { Operator::UnsignedLess };
        self.binary(operator, left, right)
    }

    pub(crate) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        is_signed: bool,
        left: Term,
        right: Term,
    ) -> Term {
        let operator = match (operator, is_signed) {
            (Arithmetic::Add, _) => Operator::Add,
            (Arithmetic::Subtract, _) => Operator::Subtract,
            (Arithmetic::Multiply, _) => Operator::Multiply,
            (Arithmetic::Divide, true) => Operator::SignedDivide,
            (Arithmetic::Divide, false) => Operator::UnsignedDivide,
            (Arithmetic::Remainder, true) => Operator::SignedRemainder,
            (Arithmetic::Remainder, false) => Operator::UnsignedRemainder,
            (Arithmetic::And, _) => Operator::And,
            (Arithmetic::Or, _) => Operator::Or,
            (Arithmetic::Xor, _) => Operator::Xor,
            (Arithmetic::ShiftLeft, _) => Operator::ShiftLeft,
            (Arithmetic::ShiftRight, true) => Operator::ArithmeticShiftRight,
            (Arithmetic::ShiftRight, false) => Operator::LogicalShiftRight,
        };
        // A shift count is an `int` even when the value is wider.
        let right = self.resize(right, self.width(left), false);
        self.binary(operator, left, right)
    }

    pub(crate) fn overflows(
        &mut self,
        operator: Arithmetic,
        ty: Integer,
        left: Term,
        right: Term,
    ) -> Term {
        let width = match operator {
            Arithmetic::Divide | Arithmetic::Remainder if ty.is_signed() => {
                let (least, minus_one) = (self.integer(ty, ty.minimum()), self.integer(ty, -1));
                let (is_least, is_minus_one) =
                    (self.equal(left, least), self.equal(right, minus_one));
                return self.and(is_least, is_minus_one);
            }
            Arithmetic::Add | Arithmetic::Subtract => ty.bits() + 1,
            Arithmetic::Multiply => match (self.value(left), self.value(right)) {
                (_, Some(factor)) => {
                    return self.scaling_overflows(ty, left, ty.wrap(factor as i128));
                }
                (Some(factor), _) => {
                    return self.scaling_overflows(ty, right, ty.wrap(factor as i128));
                }
                _ => ty.bits() * 2,
            },
            _ => return Self::FALSE,
        };
        let [wide_left, wide_right] =
            [left, right].map(|term| self.resize(term, width, ty.is_signed()));
        let exact = self.arithmetic(operator, ty.is_signed(), wide_left, wide_right);
        let wrapped = self.resize(exact, ty.bits(), false);
        let restored = self.resize(wrapped, width, ty.is_signed());
        let is_same = self.equal(exact, restored);
        self.not(is_same)
    }

    /// With a constant factor, two comparisons do the work of a double-width multiplier.
    fn scaling_overflows(&mut self, ty: Integer, value: Term, factor: i128) -> Term {
        if factor == 0 {
            return Self::FALSE;
        }
        let (a, b) = (ty.minimum() / factor, ty.maximum() / factor);
        let fits = self.is_between(ty, value, a.min(b), a.max(b));
        self.not(fits)
    }

    /// Both ends are included, and the range overlaps the type's.
    pub(crate) fn is_between(
        &mut self,
        ty: Integer,
        value: Term,
        minimum: i128,
        maximum: i128,
    ) -> Term {
        let mut outside = Self::FALSE;
        if minimum > ty.minimum() {
            let minimum = self.integer(ty, minimum);
            outside = self.less(ty.is_signed(), value, minimum);
        }
        if maximum < ty.maximum() {
            let maximum = self.integer(ty, maximum);
            let above = self.less(ty.is_signed(), maximum, value);
            outside = self.or(outside, above);
        }
        self.not(outside)
    }
}
