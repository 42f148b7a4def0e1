//! Whether two operands may be evaluated in either order.

use std::borrow::Cow;
use std::collections::BTreeSet;

use sharpgate_csharp::details::{Effect, TypeKind};
use sharpgate_csharp::syntax::Node;

use super::survey::{Survey, is_identifier, is_variable, plain_value, written_target};

/// Each is an expression or an argument.
pub(super) fn commute(survey: &Survey<'_>, first: Node<'_>, second: Node<'_>) -> bool {
    let effects = [effect(survey, first), effect(survey, second)];
    (effects.contains(&Effect::Isolated) || !effects.contains(&Effect::Any))
        && [(first, second), (second, first)].into_iter().all(|(one, other)| {
            !writes_what_is_mentioned(one, other)
                && (!awaits(one) || survives_an_await(survey, other))
        })
}

fn effect(survey: &Survey<'_>, operand: Node<'_>) -> Effect {
    let Some(value) = by_value(operand) else {
        // Only the variable's address is taken.
        let is_fixed = operand.children().next_back().is_some_and(|it| match it.kind() {
            "identifier" => it.text() == "_" || survey.symbol(it).is_some_and(is_variable),
            kind => kind == "declaration_expression",
        });
        return if is_fixed { Effect::Isolated } else { Effect::Any };
    };
    survey.value(value).map_or(Effect::Any, |value| value.effect)
}

fn by_value(operand: Node<'_>) -> Option<Node<'_>> {
    if operand.kind() == "argument" { plain_value(operand) } else { Some(operand) }
}

fn writes_what_is_mentioned(writer: Node<'_>, reader: Node<'_>) -> bool {
    let targets = writer.descendants().filter_map(|node| match by_value(node) {
        Some(_) => written_target(node),
        None => node.children().next_back(),
    });
    let written: BTreeSet<_> = targets.flat_map(names).filter(|name| name != "_").collect();
    !written.is_empty() && names(reader).any(|name| written.contains(&name))
}

fn names(code: Node<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    code.descendants().filter(|&node| is_identifier(node)).map(Node::identifier)
}

fn awaits(operand: Node<'_>) -> bool {
    operand.descendants().any(|node| node.kind() == "await_expression")
}

/// A span or a reference cannot be kept across an `await`, and a string may be made a span.
fn survives_an_await(survey: &Survey<'_>, operand: Node<'_>) -> bool {
    by_value(operand).is_some_and(|value| {
        survey.type_kind(value).is_some_and(|kind| kind != TypeKind::Restricted)
            && (survey.is_scalar(value)
                || survey.natural_type(value) == survey.converted_type(value))
    })
}
