//! Arguments and overload resolution.

use super::{Scope, converts, is_assignable, record_type, require};
use crate::program::tree::{Call, Expression, Role, Tree};
use crate::program::{Integer, Invalid, Type};

pub(super) fn result(tree: &Tree, scope: &Scope, call: &Call) -> Result<Type, Invalid> {
    let callee = tree.methods.get(call.method).ok_or(Invalid("a method is not declared"))?;
    let receiver = match callee.role {
        Role::Instance(id) => Some(Type::Class(id)),
        _ => None,
    };
    require(
        call.receiver.as_ref().map(|found| found.ty) == receiver,
        "a call has the wrong receiver",
    )?;

    let mut positional = true;
    for (position, argument) in call.arguments.iter().enumerate() {
        let parameter = callee.parameter(argument.parameter).ok_or(Invalid("no such parameter"))?;
        positional &=
            callee.parameters.get(position).is_some_and(|p| p.variable == parameter.variable);
        require(positional || argument.named, "an unnamed argument is out of position")?;
        let value = &argument.value;
        let fits = if parameter.by_ref {
            value.ty == parameter.ty && is_assignable(scope, value)
        } else {
            converts(value, parameter.ty)
        };
        require(fits, "an argument does not fit its parameter")?;
    }
    for parameter in &callee.parameters {
        let given = call.arguments.iter().filter(|a| a.parameter == parameter.variable).count();
        require(given == 1 || given == 0 && parameter.default.is_some(), "an argument is missing")?;
    }

    match callee.role {
        Role::Constructor(id) => {
            require(
                !call.arguments.is_empty(),
                "`new T()` does not call the explicit constructor",
            )?;
            record_type(tree, id)
        }
        Role::Overload(_) => {
            let (value, chosen) = (&call.arguments[0].value, callee.parameters[0].ty);
            let family = tree.methods.iter().filter(|method| method.role == callee.role);
            let wins = family.map(|method| method.parameters[0].ty).all(|rival| {
                rival == chosen || !converts(value, rival) || is_better(value, chosen, rival)
            });
            require(wins, "overload resolution would not choose this method")?;
            Ok(callee.returns)
        }
        Role::Static | Role::Instance(_) => Ok(callee.returns),
    }
}

/// An exact match wins, then the narrower type, then the signed one.
fn is_better(value: &Expression, first: Type, second: Type) -> bool {
    let (Type::Integer(a), Type::Integer(b)) = (first, second) else { return false };
    let signed_against_unsigned = a.range().0 < 0 && b.range().0 == 0 && b != Integer::Char;
    value.ty == first
        || value.ty != second
            && (a.widens_to(b) || signed_against_unsigned && a.width() <= b.width())
}
