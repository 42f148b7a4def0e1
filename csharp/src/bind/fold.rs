//! Operators on constants.
//!
//! Results always wrap: where the context is checked, an overflow would not have compiled.

use super::{BinaryOperator, UnaryOperator};
use crate::symbols::Type;
use crate::{Constant, Integer};

/// Constants that double at each step would otherwise exhaust memory.
const MAXIMUM_STRING_LENGTH: usize = 1 << 16;

pub(super) fn unary(operator: UnaryOperator, value: &Constant, ty: &Type) -> Option<Constant> {
    Some(match (operator, value, ty) {
        (UnaryOperator::Not, Constant::Bool(value), _) => Constant::Bool(!value),
        (UnaryOperator::Negate, Constant::Integer(value), Type::Integer(ty)) => {
            Constant::Integer(ty.wrap(-value))
        }
        (UnaryOperator::Complement, Constant::Integer(value), Type::Integer(ty)) => {
            Constant::Integer(ty.wrap(!value))
        }
        _ => return None,
    })
}

/// `ty` is the left operand's type.
pub(super) fn binary(
    operator: BinaryOperator,
    left: &Constant,
    right: &Constant,
    ty: &Type,
) -> Option<Constant> {
    use BinaryOperator::*;
    Some(match (operator, left, right, ty) {
        (Equal | TextEqual, ..) => Constant::Bool(left == right),
        (NotEqual, ..) => Constant::Bool(left != right),
        (And | AndAlso, Constant::Bool(a), Constant::Bool(b), _) => Constant::Bool(a & b),
        (Or | OrElse, Constant::Bool(a), Constant::Bool(b), _) => Constant::Bool(a | b),
        (Xor, Constant::Bool(a), Constant::Bool(b), _) => Constant::Bool(a ^ b),
        (_, Constant::Integer(a), Constant::Integer(b), Type::Integer(ty)) => {
            on_integers(operator, *a, *b, *ty)?
        }
        (Add, ..) => {
            let units = [left, right].map(|part| match part {
                Constant::String(units) => units.as_slice(),
                _ => &[],
            });
            (units[0].len() + units[1].len() <= MAXIMUM_STRING_LENGTH).then_some(())?;
            Constant::String(units.concat())
        }
        _ => return None,
    })
}

fn on_integers(operator: BinaryOperator, a: i128, b: i128, ty: Integer) -> Option<Constant> {
    use BinaryOperator::*;
    let count = b.rem_euclid(ty.bits().into());
    let value = match operator {
        Less => return Some(Constant::Bool(a < b)),
        LessOrEqual => return Some(Constant::Bool(a <= b)),
        Greater => return Some(Constant::Bool(a > b)),
        GreaterOrEqual => return Some(Constant::Bool(a >= b)),
        Add => a + b,
        Subtract => a - b,
        Multiply => a.wrapping_mul(b),
        Divide => a.checked_div(b)?,
        Remainder => a.checked_rem(b)?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => a << count,
        ShiftRight => a >> count,
        ShiftRightUnsigned => a.rem_euclid(1 << ty.bits()) >> count,
        Equal | NotEqual | TextEqual | AndAlso | OrElse => return None,
    };
    Some(Constant::Integer(ty.wrap(value)))
}
