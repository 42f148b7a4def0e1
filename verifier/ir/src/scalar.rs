//! Integer operations on exact values. The solver's encoding shares none of this code.

use crate::{Arithmetic, Integer};

/// The wrapped result. `None` for a division by zero, which lowering has ruled out.
pub fn apply(operator: Arithmetic, ty: Integer, left: i128, right: i128) -> Option<i128> {
    Some(ty.wrap(match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide => left.checked_div(right)?,
        Arithmetic::Remainder => left.checked_rem(right)?,
        Arithmetic::And => left & right,
        Arithmetic::Or => left | right,
        Arithmetic::Xor => left ^ right,
        Arithmetic::ShiftLeft => left.checked_shl(right.try_into().ok()?)?,
        Arithmetic::ShiftRight => left.checked_shr(right.try_into().ok()?)?,
    }))
}

/// Whether the exact result lies outside the type. A remainder overflows when its quotient does.
pub fn overflows(operator: Arithmetic, ty: Integer, left: i128, right: i128) -> bool {
    let exact = match operator {
        Arithmetic::Add => Some(left + right),
        Arithmetic::Subtract => Some(left - right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::Divide | Arithmetic::Remainder => Some(left.checked_div(right).unwrap_or(0)),
        _ => Some(0),
    };
    exact.is_none_or(|exact| !ty.contains(exact))
}
