//! Edits to statements.

use std::mem::take;

use super::expressions::{convert, substitute};
use super::{OutOfAttempts, Reducer};
use crate::program::Type;
use crate::program::tree::{
    Block, Declaration, Expression, Kind, Method, Statement, Unary, Variable, ends_in_jump,
};
use crate::program::walk::walk_block;

/// The block at this position, counting outer blocks before inner ones from 0 for the body.
fn nth_block<'a>(block: &'a mut Block, position: &mut usize) -> Option<&'a mut Block> {
    if *position == 0 {
        return Some(block);
    }
    *position -= 1;
    block
        .iter_mut()
        .flat_map(|statement| statement.parts_mut().1)
        .find_map(|inner| nth_block(inner, position))
}

fn block(method: &mut Method, mut position: usize) -> Option<&mut Block> {
    nth_block(&mut method.body, &mut position)
}

impl Reducer<'_> {
    fn block_length(&self, method: usize, position: usize) -> Option<usize> {
        block(&mut self.method(method).clone(), position).map(|block| block.len())
    }

    /// Visits each statement, last first within its block, for as long as it is there.
    fn each_statement(
        &mut self,
        mut visit: impl FnMut(&mut Self, usize, usize, usize) -> Result<(), OutOfAttempts>,
    ) -> Result<(), OutOfAttempts> {
        for method in self.methods() {
            let mut position = 0;
            while let Some(length) = self.block_length(method, position) {
                (0..length).rev().try_for_each(|index| visit(self, method, position, index))?;
                position += 1;
            }
        }
        Ok(())
    }
}

pub(super) fn remove(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    for method in reducer.methods() {
        let mut position = 0;
        while reducer.block_length(method, position).is_some() {
            reducer.remove_runs(
                |reducer| reducer.block_length(method, position).unwrap_or(0),
                |tree, mut run| {
                    let method = &mut tree.methods[method];
                    let is_void_body = position == 0 && method.returns == Type::Void;
                    let block = block(method, position)?;
                    // The jump that ends a body or a section is needed, so a longer run spares it.
                    if run.len() > 1
                        && run.end == block.len()
                        && ends_in_jump(block)
                        && !is_void_body
                    {
                        run.end -= 1;
                    }
                    let removed: Block = block.drain(run).collect();
                    forget(block, removed);
                    Some(())
                },
            )?;
            position += 1;
        }
    }
    Ok(())
}

/// Puts zero in place of the variables that the removed statements declared.
fn forget(block: &mut Block, removed: Block) {
    for statement in removed {
        if let Statement::Declare(_, ty, variable, _) = statement {
            replace_variable(block, variable, &Kind::zero(ty).into());
        }
    }
}

/// Puts a value in place of a variable, and drops the statements that only wrote to it.
pub(super) fn replace_variable(block: &mut Block, variable: Variable, value: &Expression) {
    let is_it = |node: &Expression| node.kind == Kind::Variable(variable);
    block.retain_mut(|statement| {
        if let Statement::Expression(Expression {
            kind: Kind::Assign(_, target, _) | Kind::Step(_, target),
            ..
        }) = statement
            && is_it(target)
        {
            return false;
        }
        let (expression, blocks) = statement.parts_mut();
        expression.into_iter().for_each(|expression| substitute(expression, variable, value));
        blocks.into_iter().for_each(|inner| replace_variable(inner, variable, value));
        true
    });
}

/// What could stand in place of a statement.
fn replacements(statement: &Statement, returns: Type, spare: Variable) -> Vec<Block> {
    let mut statement = statement.clone();
    let mut found = Vec::new();
    let (expression, _) = statement.parts_mut();
    // Returning a value at once makes all that carried it to the result unnecessary.
    if let Some(value) = expression.as_deref().and_then(|value| convert(value.clone(), returns)) {
        found.push(vec![Statement::Return(Some(value))]);
    }
    let evaluated = expression
        .filter(|value| value.ty != Type::Void)
        .map(|value| Statement::Declare(Declaration::Var, value.ty, spare, value.clone()));
    match &mut statement {
        Statement::If(condition, then, otherwise) => {
            found.extend([then.clone(), otherwise.clone()]);
            found.extend(evaluated.map(|evaluated| vec![evaluated]));
            let inverted = Kind::Unary(Unary::Not, Box::new(condition.clone()));
            found.push(vec![Statement::If(inverted.into(), take(otherwise), Block::new())]);
        }
        Statement::Switch(value, sections) => {
            for (index, section) in sections.iter().enumerate() {
                found.push(section.body[..section.body.len() - 1].to_vec());
                let mut others = sections.clone();
                others.remove(index);
                found.push(vec![Statement::Switch(value.clone(), others)]);
                for label in 0..section.labels.len() {
                    let mut changed = sections.clone();
                    changed[index].labels.remove(label);
                    found.push(vec![Statement::Switch(value.clone(), changed)]);
                }
                let mut changed = sections.clone();
                changed[index].body.pop();
                changed[index].body.push(Statement::Break);
                found.push(vec![Statement::Switch(value.clone(), changed)]);
            }
            found.extend(evaluated.map(|evaluated| vec![evaluated]));
        }
        Statement::Loop(repeat) => {
            let mut once = repeat.body.clone();
            replace_variable(&mut once, repeat.counter, &Kind::zero(Type::INT).into());
            found.push(once);
            repeat.condition = None;
            found.push(vec![statement]);
        }
        Statement::Try(body, catches, finally) => {
            found.push(body.iter().chain(finally.iter().flatten()).cloned().collect());
            found.extend(catches.iter().map(|(_, handler)| handler.clone()));
            found.push(vec![Statement::Try(body.clone(), Vec::new(), finally.clone())]);
            found.extend(
                catches
                    .iter()
                    .map(|only| vec![Statement::Try(body.clone(), vec![only.clone()], None)]),
            );
        }
        Statement::Lock(_, body) | Statement::Context(_, body) => found.push(take(body)),
        Statement::Declare(declaration, ..) => {
            *declaration = Declaration::Var;
            found.push(vec![statement]);
        }
        _ => {}
    }
    found
}

/// Replaces a statement by a part of it.
pub(super) fn unwrap(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    reducer.each_statement(|reducer, method, position, index| {
        let mut copy = reducer.method(method).clone();
        let (returns, spare) = (copy.returns, copy.variables as Variable);
        let Some(statement) = block(&mut copy, position).and_then(|block| block.get(index)) else {
            return Ok(());
        };
        for replacement in replacements(statement, returns, spare) {
            let kept = reducer.attempt(|tree| {
                let block = block(&mut tree.methods[method], position)?;
                let end = if ends_in_jump(&replacement) { block.len() } else { index + 1 };
                block.splice(index..end, replacement);
                Some(())
            })?;
            if kept {
                break;
            }
        }
        Ok(())
    })
}

/// Moves a value from the variable that it was put in to where that variable is used.
pub(super) fn inline(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    reducer.each_statement(|reducer, method, position, index| {
        reducer.attempt(|tree| {
            let block =
                block(&mut tree.methods[method], position).filter(|block| index < block.len())?;
            let (variable, value) = stored_value(block.remove(index))?;
            let mut rest = block.split_off(index);
            if is_written(&mut rest, variable) {
                return None;
            }
            replace_variable(&mut rest, variable, &value);
            block.append(&mut rest);
            Some(())
        })?;
        Ok(())
    })
}

fn is_written(block: &mut Block, variable: Variable) -> bool {
    let mut written = false;
    walk_block(block, &mut |node| {
        if let Kind::Assign(_, target, _) | Kind::Step(_, target) = &node.kind {
            written |= target.kind == Kind::Variable(variable);
        }
    });
    written
}

/// The variable that a statement sets, and an expression for its new value.
fn stored_value(statement: Statement) -> Option<(Variable, Expression)> {
    let (target, value) = match statement {
        Statement::Declare(_, ty, variable, value) => return Some((variable, convert(value, ty)?)),
        Statement::Expression(Expression { kind: Kind::Assign(None, target, value), .. }) => {
            (target, *value)
        }
        Statement::Expression(Expression {
            kind: Kind::Assign(Some(operator), target, value),
            operands,
            ..
        }) => (
            target.clone(),
            Expression { ty: operands, ..Kind::Binary(operator, target, value).into() },
        ),
        _ => return None,
    };
    let Kind::Variable(variable) = target.kind else { return None };
    Some((variable, convert(value, target.ty)?))
}
