//! Edits to expressions.

use super::{OutOfAttempts, Reducer};
use crate::program::Type;
use crate::program::tree::{Argument, Binary, Call, Expression, Kind, Method, Spelling, Variable};

/// The value with exactly this type, if a cast or a small test can give it that.
pub(super) fn convert(value: Expression, ty: Type) -> Option<Expression> {
    let int = |value| Box::new(Kind::literal(Type::INT, value).into());
    let kind = match (value.ty, ty) {
        (Type::Void, _) | (_, Type::Void) => return None,
        (found, _) if found == ty => return Some(value),
        (Type::Bool, Type::Integer(_)) => {
            let number = Kind::Conditional(Box::new(value), int(1), int(0));
            return convert(Expression { ty: Type::INT, ..number.into() }, ty);
        }
        (Type::Integer(_), Type::Bool) => Kind::Binary(Binary::NotEqual, Box::new(value), int(0)),
        _ => match (value.constant, ty.integer()) {
            (Some(constant), Some(integer)) => Kind::literal(ty, integer.truncate(constant)),
            _ if value.ty.is_scalar() == ty.is_scalar() || ty == Type::Object => {
                Kind::Cast(ty, Box::new(value))
            }
            _ => return None,
        },
    };
    Some(Expression { ty, ..kind.into() })
}

/// Puts a value in place of a variable. Of an assignment to it, the right side is left.
pub(super) fn substitute(node: &mut Expression, variable: Variable, value: &Expression) {
    let it = Kind::Variable(variable);
    match &node.kind {
        Kind::Assign(_, target, assigned) if target.kind == it => {
            *node = convert((**assigned).clone(), node.ty)
                .unwrap_or_else(|| Kind::zero(node.ty).into());
            substitute(node, variable, value);
        }
        Kind::Step(_, target) if target.kind == it => *node = value.clone(),
        kind if *kind == it => *node = value.clone(),
        _ => node.children_mut(&mut |child| substitute(child, variable, value)),
    }
}

/// Gives the node at this position to `visit`, counting parents before their children.
pub(super) fn at<T>(
    method: &mut Method,
    position: usize,
    visit: impl FnOnce(&mut Expression) -> T,
) -> Option<T> {
    let (mut visit, mut visited, mut seen) = (Some(visit), None, 0);
    method.walk_mut(&mut |node| {
        if seen == position {
            visited = visit.take().map(|visit| visit(node));
        }
        seen += 1;
    });
    visited
}

/// Tries the alternatives for each node, parents first, and stays at a node while one is kept.
pub(super) fn rewrite(
    reducer: &mut Reducer,
    alternatives: impl Fn(&Reducer, usize, &Expression) -> Vec<Expression>,
) -> Result<(), OutOfAttempts> {
    for method in reducer.methods() {
        // The entry's preconditions make its inputs few enough to run, and have passes of their own.
        let is_entry = method + 1 == reducer.best.tree().methods.len();
        let bounds = if is_entry { &reducer.method(method).contract.requires[..] } else { &[] };
        let mut position = bounds.iter().map(size).sum();
        'nodes: while let Some(node) =
            at(&mut reducer.method(method).clone(), position, |node| node.clone())
        {
            for alternative in alternatives(reducer, method, &node) {
                if reducer.attempt(|tree| {
                    at(&mut tree.methods[method], position, |node| *node = alternative)
                })? {
                    continue 'nodes;
                }
            }
            position += 1;
        }
    }
    Ok(())
}

fn size(node: &Expression) -> usize {
    let mut total = 1;
    node.children(&mut |child| total += size(child));
    total
}

/// Replaces a node by zero, or by one of its operands.
pub(super) fn remove(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    rewrite(reducer, |_, _, node| {
        let mut found = Vec::new();
        node.children(&mut |child| {
            found.push(child.clone());
            found.extend(convert(child.clone(), node.ty).filter(|_| child.ty != node.ty));
        });
        if !found.is_empty() && node.ty != Type::Void {
            found.insert(0, Kind::zero(node.ty).into());
        }
        found
    })
}

/// Replaces a node by something plainer.
pub(super) fn simplify(reducer: &mut Reducer) -> Result<(), OutOfAttempts> {
    rewrite(reducer, |reducer, method, node| {
        let mut kinds = Vec::new();
        if let (Some(value), true) = (node.constant, node.ty.is_scalar()) {
            kinds.extend([Kind::literal(Type::INT, value), Kind::literal(node.ty, value)]);
            kinds.push(Kind::Literal(node.ty, value, Spelling::Named));
        }
        if let Some((least, greatest)) = node.ty.range() {
            // Any of these may keep the operation that shows a fault at the boundary where it does.
            let values = [0, 1, -1, 2, 32, 64, least, greatest];
            kinds.extend(values.map(|value| Kind::Literal(node.ty, value, Spelling::Named)));
        }
        let parameters =
            reducer.method(method).parameters.iter().filter(|parameter| parameter.ty == node.ty);
        kinds.extend(parameters.map(|parameter| Kind::Variable(parameter.variable)));
        kinds.push(node.kind.clone());
        match &node.kind {
            Kind::Assign(Some(operator), target, value) => {
                kinds.push(Kind::Assign(None, target.clone(), value.clone()));
                kinds.push(Kind::Binary(*operator, target.clone(), value.clone()));
            }
            Kind::Call(call) => {
                kinds.extend(plainer_calls(call).map(Kind::Call).chain([Kind::New(node.ty)]))
            }
            Kind::ArrayOf(element, items) => {
                let size = Kind::literal(Type::INT, items.len() as i128);
                kinds.push(Kind::NewArray(*element, Box::new(size.into())));
            }
            _ => {}
        }
        kinds.into_iter().map(Expression::from).collect()
    })
}

/// The call without names, and without each of its arguments.
fn plainer_calls(call: &Call) -> impl Iterator<Item = Call> {
    let mut unnamed: Vec<_> = call
        .arguments
        .iter()
        .map(|argument| Argument { named: false, ..argument.clone() })
        .collect();
    unnamed.sort_by_key(|argument| argument.parameter);
    let shorter = (0..call.arguments.len())
        .map(|index| [&call.arguments[..index], &call.arguments[index + 1..]].concat());
    [unnamed].into_iter().chain(shorter).map(|arguments| Call { arguments, ..call.clone() })
}
