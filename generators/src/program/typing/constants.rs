//! Constant folding, which decides promotions and which expressions fail to compile.
//!
//! The reference evaluator never reads these values: it computes constants like anything else.

use super::{Scope, require};
use crate::program::tree::{Binary, Overflow, Unary};
use crate::program::{Integer, Invalid, Type};

/// A constant that overflows is an error unless it is explicitly `unchecked`.
pub(super) fn convert(scope: &Scope, ty: Integer, value: i128) -> Result<i128, Invalid> {
    require(
        ty.holds(value) || scope.overflow == Some(Overflow::Unchecked),
        "a constant overflows",
    )?;
    Ok(ty.truncate(value))
}

pub(super) fn unary(
    scope: &Scope,
    operator: Unary,
    ty: Type,
    value: i128,
) -> Result<i128, Invalid> {
    let Some(integer) = ty.integer() else { return Ok(1 - value) };
    match operator {
        Unary::Negate => convert(scope, integer, -value),
        Unary::Complement => Ok(integer.truncate(!value)),
        Unary::Plus | Unary::Not => Ok(value),
    }
}

pub(super) fn binary(
    scope: &Scope,
    operator: Binary,
    operands: Type,
    left: i128,
    right: i128,
) -> Result<i128, Invalid> {
    let ty = operands.integer().unwrap_or(Integer::Byte);
    let count = right & i128::from(ty.width() - 1);
    Ok(match operator {
        Binary::Add => convert(scope, ty, left + right)?,
        Binary::Subtract => convert(scope, ty, left - right)?,
        // A product too big for 128 bits wraps to a negative number, which no `ulong` holds either.
        Binary::Multiply => convert(scope, ty, left.wrapping_mul(right))?,
        Binary::Divide | Binary::Remainder => {
            require(ty.holds(left / right), "a constant quotient overflows")?;
            if operator == Binary::Divide { left / right } else { left % right }
        }
        Binary::And | Binary::AndAlso => left & right,
        Binary::Or | Binary::OrElse => left | right,
        Binary::Xor => left ^ right,
        Binary::ShiftLeft => ty.truncate(left << count),
        Binary::ShiftRight => left >> count,
        Binary::UnsignedShiftRight => ty.truncate((left & ((1 << ty.width()) - 1)) >> count),
        Binary::Equal => (left == right).into(),
        Binary::NotEqual => (left != right).into(),
        Binary::Less => (left < right).into(),
        Binary::LessOrEqual => (left <= right).into(),
        Binary::Greater => (left > right).into(),
        Binary::GreaterOrEqual => (left >= right).into(),
        Binary::Coalesce => left,
    })
}
