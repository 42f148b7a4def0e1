//! Edits that move a callee into its caller.

use super::expressions::{convert, rewrite, substitute};
use super::{OutOfAttempts, Reducer};
use crate::program::Type;
use crate::program::tree::{Declaration, Expression, Kind, Statement, Tree, Variable};
use crate::program::walk::walk_block;

/// Replaces a call by what its callee returns, or a final call by its callee's body.
pub(super) fn inline(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    rewrite(reducer, |reducer, _, node| Vec::from_iter(inlined(reducer, node)))?;
    reducer
        .methods()
        .into_iter()
        .try_for_each(|caller| reducer.attempt(|tree| inline_last_call(tree, caller)).map(drop))
}

fn inlined(reducer: &Reducer, node: &Expression) -> Option<Expression> {
    let Kind::Call(call) = &node.kind else { return None };
    let callee = reducer.method(call.method);
    let [Statement::Return(Some(value))] = callee.body.as_slice() else { return None };
    let mut value = convert(value.clone(), callee.returns)?;
    // Arguments mention the caller's variables, so the callee's are first moved out of their way.
    value.walk_mut(&mut |node| renumber(node, Variable::MAX / 2));
    for parameter in &callee.parameters {
        let argument =
            match call.arguments.iter().find(|argument| argument.parameter == parameter.variable) {
                Some(argument) => convert(argument.value.clone(), parameter.ty)?,
                None => Kind::literal(parameter.ty, parameter.default?).into(),
            };
        substitute(&mut value, parameter.variable + Variable::MAX / 2, &argument);
    }
    Some(value)
}

fn renumber(node: &mut Expression, offset: Variable) {
    if let Kind::Variable(variable) = &mut node.kind {
        *variable += offset;
    }
}

/// Turns `return M(a);` at the end of a body into a local for each parameter and the body of `M`.
fn inline_last_call(tree: &mut Tree, caller: usize) -> Option<()> {
    let (Statement::Return(Some(mut last)) | Statement::Expression(mut last)) =
        tree.methods[caller].body.pop()?
    else {
        return None;
    };
    while let Kind::Cast(_, operand) = last.kind {
        last = *operand;
    }
    let Kind::Call(call) = last.kind else { return None };
    let mut callee = tree.methods[call.method].clone();
    let caller = &mut tree.methods[caller];
    let offset = caller.variables as Variable;
    callee.walk_mut(&mut |node| renumber(node, offset));
    move_in(&mut callee.body, offset, caller.returns);
    for parameter in &callee.parameters {
        let value =
            match call.arguments.iter().find(|argument| argument.parameter == parameter.variable) {
                Some(argument) => argument.value.clone(),
                None => Kind::literal(parameter.ty, parameter.default?).into(),
            };
        let variable = parameter.variable + offset;
        match value.kind {
            Kind::Variable(same) if value.ty == parameter.ty => {
                walk_block(&mut callee.body, &mut |node| {
                    if node.kind == Kind::Variable(variable) {
                        node.kind = Kind::Variable(same);
                    }
                })
            }
            _ => caller.body.push(Statement::Declare(
                Declaration::Typed,
                parameter.ty,
                variable,
                value,
            )),
        }
    }
    caller.body.append(&mut callee.body);
    Some(())
}

/// Renumbers a callee's declarations, and converts what it returns to the caller's type.
fn move_in(block: &mut [Statement], offset: Variable, returns: Type) {
    for statement in block {
        match statement {
            Statement::Declare(_, _, variable, _) => *variable += offset,
            Statement::Loop(repeat) => repeat.counter += offset,
            Statement::Return(value) => {
                *value = value.take().and_then(|value| convert(value, returns))
            }
            _ => {}
        }
        statement.parts_mut().1.into_iter().for_each(|inner| move_in(inner, offset, returns));
    }
}
