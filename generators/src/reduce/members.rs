//! Edits to contracts, signatures and whole methods.

use std::mem::take;

use super::expressions::{at, substitute};
use super::statements::replace_variable;
use super::{OutOfAttempts, Reducer};
use crate::program::Type;
use crate::program::tree::{
    Binary, Contract, Effect, Expression, Kind, Method, RecordKind, Role, Statement, Tree,
};

fn entry(tree: &mut Tree) -> &mut Method {
    tree.methods.last_mut().expect("a program has an entry")
}

pub(super) fn drop_claims(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    reducer.shorten(|tree| &mut entry(tree).contract.ensures)?;
    reducer.shorten(|tree| &mut entry(tree).contract.effects)?;
    reducer.attempt(|tree| entry(tree).contract.result.take().map(drop))?;
    let callees: Vec<_> = reducer
        .methods()
        .into_iter()
        .skip(1)
        .filter(|&index| reducer.method(index).has_precondition())
        .collect();
    for index in callees {
        reducer.attempt(|tree| {
            let callee = &mut tree.methods[index];
            callee.contract = Contract::default();
            callee.parameters.iter_mut().for_each(|parameter| parameter.constraint = None);
            Some(())
        })?;
    }
    Ok(())
}

/// Makes runs of methods do nothing, which also frees the methods that only they called.
pub(super) fn empty_methods(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    let helpers: Vec<_> = reducer.methods().into_iter().skip(1).rev().collect();
    reducer.remove_runs(
        |_| helpers.len(),
        |tree, run| {
            for &index in &helpers[run] {
                let method = &mut tree.methods[index];
                // A caller may rely on a reference that is not null.
                let value = match method.returns {
                    Type::Void => None,
                    Type::Class(_) => Some(Kind::New(method.returns)),
                    Type::String => Some(Kind::Text(String::new())),
                    Type::Array(element) => {
                        Some(Kind::NewArray(element, Box::new(Kind::literal(Type::INT, 2).into())))
                    }
                    ty => Some(Kind::zero(ty)),
                };
                method.body =
                    Vec::from_iter(value.map(|value| Statement::Return(Some(value.into()))));
            }
            Some(())
        },
    )
}

/// Admits fewer inputs, which makes truth cheaper to establish and claims shorter.
pub(super) fn narrow_inputs(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    edit_preconditions(reducer, |node| match &node.kind {
        Kind::Binary(Binary::OrElse, left, right) => vec![(**left).clone(), (**right).clone()],
        Kind::Binary(Binary::AndAlso, left, right) => [left, right]
            .into_iter()
            .filter_map(|end| match &end.kind {
                Kind::Binary(Binary::GreaterOrEqual | Binary::LessOrEqual, subject, bound) => {
                    Some(Kind::Binary(Binary::Equal, subject.clone(), bound.clone()).into())
                }
                _ => None,
            })
            .collect(),
        _ => Vec::new(),
    })
}

pub(super) fn drop_preconditions(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    reducer.shorten(|tree| &mut entry(tree).contract.requires)?;
    edit_preconditions(reducer, |node| match &node.kind {
        Kind::Binary(Binary::AndAlso, left, right) => vec![(**left).clone(), (**right).clone()],
        _ => Vec::new(),
    })?;
    // Several clauses take less room as one.
    reducer.attempt(|tree| {
        let requires = &mut entry(tree).contract.requires;
        let joined = take(requires)
            .into_iter()
            .reduce(|left, right| Kind::binary(Binary::AndAlso, left, right).into());
        requires.extend(joined);
        Some(())
    })?;
    Ok(())
}

fn edit_preconditions(
    reducer: &mut Reducer,
    alternatives: fn(&Expression) -> Vec<Expression>,
) -> Result<(), OutOfAttempts> {
    let mut position = 0;
    'nodes: loop {
        let requires = reducer.best.entry().contract.requires.clone();
        let mut clauses =
            Method { contract: Contract { requires, ..Contract::default() }, ..Method::default() };
        let Some(found) = at(&mut clauses, position, |node| alternatives(node)) else {
            return Ok(());
        };
        for alternative in found {
            if reducer.attempt(|tree| at(entry(tree), position, |node| *node = alternative))? {
                continue 'nodes;
            }
        }
        position += 1;
    }
}

pub(super) fn drop_parameters(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    for index in reducer.methods() {
        for position in (0..reducer.method(index).parameters.len()).rev() {
            reducer.attempt(|tree| {
                let method = &mut tree.methods[index];
                let parameter = method.parameters.get(position)?.clone();
                method.parameters.remove(position);
                let (variable, zero) = (parameter.variable, Kind::zero(parameter.ty).into());
                let is_it = |node: &Expression| node.kind == Kind::Variable(variable);
                method
                    .contract
                    .requires
                    .retain_mut(|clause| strip(clause, &|part| part.any(&is_it)));
                method
                    .contract
                    .ensures
                    .iter_mut()
                    .for_each(|clause| substitute(clause, variable, &zero));
                replace_variable(&mut method.body, variable, &zero);
                for caller in &mut tree.methods {
                    caller.walk_mut(&mut |node| match &mut node.kind {
                        Kind::Call(call) if call.method == index => {
                            call.arguments.retain(|a| a.parameter != variable)
                        }
                        _ => {}
                    });
                }
                Some(())
            })?;
        }
    }
    Ok(())
}

/// Takes the unwanted parts out of a chain of `&&`, and says whether anything is left.
fn strip(clause: &mut Expression, unwanted: &impl Fn(&Expression) -> bool) -> bool {
    let Kind::Binary(Binary::AndAlso, left, right) = &mut clause.kind else {
        return !unwanted(clause);
    };
    match (strip(left, unwanted), strip(right, unwanted)) {
        (true, true) => {}
        (true, false) => *clause = (**left).clone(),
        (false, true) => *clause = (**right).clone(),
        (false, false) => return false,
    }
    true
}

/// Drops what is left of declarations: attributes, defaults, initializers, members and overloads.
pub(super) fn simplify(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    let edits: [fn(&mut Method); 6] = [
        |method| method.role = Role::Static,
        |method| method.parameters.iter_mut().for_each(|parameter| parameter.by_ref = false),
        |method| method.parameters.iter_mut().for_each(|parameter| parameter.default = None),
        shorten_allowed_exceptions,
        return_what_is_computed,
        return_nothing,
    ];
    for index in reducer.methods() {
        for edit in edits {
            reducer.change(|tree| edit(&mut tree.methods[index]))?;
        }
        for position in 0..reducer.method(index).parameters.len() {
            reducer.attempt(|tree| {
                tree.methods[index].parameters[position].constraint.take().map(drop)
            })?;
        }
    }
    for id in 0..reducer.best.tree().records.len() {
        reducer.change(|tree| {
            tree.records[id].fields.iter_mut().for_each(|field| field.value = None)
        })?;
        let is_sealed = reducer.best.tree().records[id].kind == RecordKind::SealedClass;
        reducer.attempt(|tree| is_sealed.then(|| tree.records[id].kind = RecordKind::Class))?;
    }
    for id in 0..reducer.best.tree().enums.len() {
        reducer.shorten(|tree| &mut tree.enums[id].members)?;
    }
    Ok(())
}

fn shorten_allowed_exceptions(method: &mut Method) {
    for effect in &mut method.contract.effects {
        if let Effect::AllowedExceptions(allowed) = effect {
            allowed.pop();
        }
    }
}

/// Changes the return type to spare a cast.
fn return_what_is_computed(method: &mut Method) {
    if let Some(Statement::Return(Some(value))) = method.body.last_mut()
        && let Kind::Cast(_, operand) = &value.kind
    {
        *value = (**operand).clone();
        method.returns = value.ty;
    }
}

fn return_nothing(method: &mut Method) {
    method.returns = Type::Void;
    method.body.pop_if(|last| matches!(last, Statement::Return(_)));
}
