//! Promotion and the types of operators, assignments and casts.

use super::{Scope, Typed, constants, converts, require};
use crate::program::tree::{Binary, Expression, Kind, Unary};
use crate::program::{Integer, Invalid, Type};

const NO_OPERATOR: Invalid = Invalid("no operator takes these operands");

/// The predefined integer operators exist for these types. Overload resolution prefers the first
/// that takes the operands, constants included: `u + 1` is a `uint` and `u + i` is a `long`.
fn promote(operands: &[&Expression]) -> Result<Integer, Invalid> {
    [Integer::Int, Integer::UInt, Integer::Long, Integer::ULong]
        .into_iter()
        .find(|&ty| operands.iter().all(|operand| converts(operand, Type::Integer(ty))))
        .ok_or(NO_OPERATOR)
}

pub(super) fn unary(
    scope: &Scope,
    operator: Unary,
    operand: &Expression,
) -> Result<Typed, Invalid> {
    let ty = match (operator, operand.ty) {
        (Unary::Not, Type::Bool) | (Unary::Complement, Type::Enum(..)) => operand.ty,
        (Unary::Not, _) | (Unary::Negate, Type::Integer(Integer::ULong)) => {
            return Err(NO_OPERATOR);
        }
        (Unary::Negate, Type::Integer(Integer::UInt)) => {
            // `-2147483648` is an int or a long, depending on its spelling and its parentheses.
            let special = matches!(operand.kind, Kind::Literal(_, 0x8000_0000, _));
            require(!special, "the negated literal 2147483648 has rules of its own")?;
            Type::Integer(Integer::Long)
        }
        _ => Type::Integer(promote(&[operand])?),
    };
    let constant = operand.constant.map(|value| constants::unary(scope, operator, ty, value));
    Ok(Typed { ty, operands: ty, constant: constant.transpose()? })
}

pub(super) fn binary(
    scope: &Scope,
    operator: Binary,
    left: &Expression,
    right: &Expression,
) -> Result<Typed, Invalid> {
    if left.ty.is_reference() || right.ty.is_reference() {
        return on_references(operator, left, right);
    }
    let (operands, result) = match (left.ty, right.ty) {
        (Type::Bool, Type::Bool) => {
            let logical = matches!(operator, Binary::AndAlso | Binary::OrElse);
            if !(logical || operator.is_bitwise() || operator.is_equality()) {
                return Err(NO_OPERATOR);
            }
            (Type::Bool, Type::Bool)
        }
        _ if matches!(operator, Binary::AndAlso | Binary::OrElse | Binary::Coalesce) => {
            return Err(NO_OPERATOR);
        }
        (ty @ Type::Enum(_, underlying), _) | (_, ty @ Type::Enum(_, underlying)) => {
            (ty, on_enum(operator, ty, Type::Integer(underlying), left, right).ok_or(NO_OPERATOR)?)
        }
        _ => {
            let promoted = Type::Integer(if operator.is_shift() {
                require(converts(right, Type::INT), "a shift count is not an int")?;
                promote(&[left])?
            } else {
                promote(&[left, right])?
            });
            (promoted, promoted)
        }
    };
    let divides = matches!(operator, Binary::Divide | Binary::Remainder);
    require(!divides || right.constant != Some(0), "division by the constant zero")?;
    let constant = (left.constant.zip(right.constant))
        .map(|(left, right)| constants::binary(scope, operator, operands, left, right));
    let ty = if operator.is_comparison() { Type::Bool } else { result };
    Ok(Typed { ty, operands, constant: constant.transpose()? })
}

fn on_enum(
    operator: Binary,
    ty: Type,
    underlying: Type,
    left: &Expression,
    right: &Expression,
) -> Option<Type> {
    let takes = |first, second| converts(left, first) && converts(right, second);
    match operator {
        Binary::Add => (takes(ty, underlying) || takes(underlying, ty)).then_some(ty),
        Binary::Subtract if left.ty == right.ty => Some(underlying),
        // A constant zero converts to both the enum and its underlying type.
        Binary::Subtract if left.ty != ty || right.constant == Some(0) => None,
        Binary::Subtract => takes(ty, underlying).then_some(ty),
        _ => ((operator.is_bitwise() || operator.is_comparison()) && takes(ty, ty)).then_some(ty),
    }
}

fn on_references(
    operator: Binary,
    left: &Expression,
    right: &Expression,
) -> Result<Typed, Invalid> {
    require(left.constant.is_none() || right.constant.is_none(), "both references are constants")?;
    let operands = if left.ty == Type::Null { right.ty } else { left.ty };
    let alike = left.ty == right.ty;
    let with_null = operands.is_reference() && (left.ty == Type::Null || right.ty == Type::Null);
    let ty = match operator {
        // Two `object`s are never compared: the identity of boxes and strings is the runtime's affair.
        Binary::Equal | Binary::NotEqual if with_null || alike && operands != Type::Object => {
            Type::Bool
        }
        Binary::Add if alike && operands == Type::String => Type::String,
        Binary::Coalesce if alike || right.ty == Type::Null && with_null => operands,
        _ => return Err(NO_OPERATOR),
    };
    Ok(Typed { ty, operands, constant: None })
}

pub(super) fn assign(
    scope: &Scope,
    operator: Option<Binary>,
    target: &Expression,
    value: &Expression,
) -> Result<Typed, Invalid> {
    let Some(operator) = operator else {
        require(converts(value, target.ty), "the value does not fit its target")?;
        return Ok(Typed::value(target.ty));
    };
    if operator.is_comparison() || matches!(operator, Binary::AndAlso | Binary::OrElse) {
        return Err(NO_OPERATOR);
    }
    let operation = binary(scope, operator, target, value)?;
    // `b += 1` narrows its result again, provided that the right side would fit the target.
    let narrows = matches!((target.ty, operation.ty), (Type::Integer(_), Type::Integer(_)))
        && (operator.is_shift() || converts(value, target.ty));
    require(operation.ty == target.ty || narrows, "the result does not fit its target")?;
    Ok(Typed { ty: target.ty, operands: operation.operands, constant: None })
}

pub(super) fn conditional(
    condition: &Expression,
    then: &Expression,
    otherwise: &Expression,
) -> Result<Typed, Invalid> {
    require(condition.ty == Type::Bool, "a condition is not a bool")?;
    let ty = match (then.ty, otherwise.ty) {
        (first, second) if first == second && !matches!(first, Type::Null | Type::Void) => first,
        (Type::Null, ty) | (ty, Type::Null) if ty.is_reference() && ty != Type::Null => ty,
        // The types decide before the constants do: `c ? 1 : aByte` is an int.
        (Type::Integer(first), Type::Integer(second)) if first.widens_to(second) => otherwise.ty,
        (Type::Integer(_), Type::Integer(_)) if converts(otherwise, then.ty) => then.ty,
        (Type::Integer(_), Type::Integer(_)) if converts(then, otherwise.ty) => otherwise.ty,
        _ => return Err(Invalid("the branches have no common type")),
    };
    let constant = match (condition.constant, then.constant, otherwise.constant) {
        (Some(taken), Some(first), Some(second)) => Some(if taken == 1 { first } else { second }),
        _ => None,
    };
    Ok(Typed::maybe_constant(ty, constant))
}

pub(super) fn cast(scope: &Scope, ty: Type, operand: &Expression) -> Result<Typed, Invalid> {
    if let (Some(target), Some(_)) = (ty.integer(), operand.ty.integer()) {
        let constant = operand.constant.map(|value| constants::convert(scope, target, value));
        return Ok(Typed::maybe_constant(ty, constant.transpose()?));
    }
    require(converts(operand, ty), "no cast takes this operand")?;
    Ok(Typed::maybe_constant(ty, operand.constant.filter(|_| !operand.is_boxed_as(ty))))
}
