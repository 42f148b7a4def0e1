//! The operations that need nothing but registers.

use crate::*;

/// `None` if an operand is unknown.
pub(super) fn compute(
    function: &Function,
    registers: &[Value],
    operation: &Operation,
    sort: Sort,
) -> Option<Value> {
    let integer = |register: Register| match (registers[register.0], function.sort(register)) {
        (Value::Integer(value), Sort::Integer(ty)) => Some((value, ty)),
        _ => None,
    };
    let known = |register: Register| Some(registers[register.0]).filter(|v| *v != Value::Unknown);
    Some(match (operation, sort) {
        (&Operation::Not(operand), Sort::Bool) => {
            Value::Bool(known(operand)? == Value::Bool(false))
        }
        (&Operation::Not(operand), Sort::Integer(ty)) => {
            Value::Integer(ty.wrap(!integer(operand)?.0))
        }
        (&Operation::Arithmetic(operator, left, right), Sort::Bool) => {
            let [left, right] = [known(left)?, known(right)?].map(|v| v == Value::Bool(true));
            Value::Bool(scalar::apply(operator, Integer::Int, left.into(), right.into())? != 0)
        }
        (&Operation::Arithmetic(operator, left, right), Sort::Integer(ty)) => {
            Value::Integer(scalar::apply(operator, ty, integer(left)?.0, integer(right)?.0)?)
        }
        (&Operation::Overflows(operator, left, right), _) => {
            let (left, ty) = integer(left)?;
            Value::Bool(scalar::overflows(operator, ty, left, integer(right)?.0))
        }
        (&Operation::Compare(Comparison::Equal, left, right), _) => {
            Value::Bool(known(left)? == known(right)?)
        }
        (&Operation::Compare(Comparison::Less, left, right), _) => {
            Value::Bool(integer(left)?.0 < integer(right)?.0)
        }
        (&Operation::Convert(operand), Sort::Integer(ty)) => {
            Value::Integer(ty.wrap(integer(operand)?.0))
        }
        (&Operation::Fits(operand, ty), _) => Value::Bool(ty.contains(integer(operand)?.0)),
        _ => return None,
    })
}
