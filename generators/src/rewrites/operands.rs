//! The expressions that are only read, so that something can be put around them.

use std::collections::BTreeSet;

use sharpgate_csharp::details::TypeKind;
use sharpgate_csharp::syntax::Node;

use super::precedence::may_become_generic;
use super::regions::Regions;
use super::statements::{ExpressionBody, returns_value};
use super::survey::{Survey, is_nameof, plain_value};
use super::verbatim::Verbatim;

/// Outer ones first. With details there are more: receivers, elements and the like.
pub(super) fn operands<'a>(survey: &Survey<'a>, verbatim: &Verbatim) -> Vec<Node<'a>> {
    let special = Regions::of_nodes(survey.tree, gives_parentheses_a_meaning);
    let angles = survey.nodes().filter(|&it| survey.details.is_none() || may_become_generic(it));
    let after_angle: BTreeSet<u32> = angles.filter_map(start_after_angle).collect();
    let before_with: BTreeSet<u32> = survey.nodes().filter_map(end_before_with).collect();
    let values = survey.nodes().filter(|&node| {
        ((is_wrappable(node) && is_read_as_value(node)) || is_known_operand(survey, node))
            && !after_angle.contains(&node.span().start)
            && !before_with.contains(&node.span().end)
            && !verbatim.covers(node)
            && !special.cover(node)
    });
    values.collect()
}

/// Whether a member of the value is used, which for a struct may change the variable itself.
pub(super) fn is_receiver(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "member_access_expression" | "element_access_expression" => {
            node.field_name() == Some("expression")
        }
        "conditional_access_expression" => node.field_name() == Some("condition"),
        "foreach_statement" => node.field_name() == Some("right"),
        kind => kind == "await_expression",
    })
}

/// Whether a copy of a struct would serve as well as the struct, short of an `in` parameter.
pub(super) fn is_copied(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "argument" | "return_statement" | "arrow_expression_clause" | "binary_expression" => true,
        "assignment_expression" => parent.field("left").is_some_and(|target| {
            !matches!(target.kind(), "tuple_expression" | "declaration_expression")
        }),
        "variable_declarator" => {
            parent.ancestors().nth(1).is_some_and(|it| it.kind() != "fixed_statement")
        }
        _ => false,
    })
}

/// After `a?`, the rest of a chain is no expression by itself.
pub(super) fn continues_a_chain(node: Node<'_>) -> bool {
    let text = node.text();
    text.starts_with(['.', '[']) && node.kind() != "real_literal"
}

/// `nameof((x))` is an error. In a pattern `(x)` may be positional, and before the arrow of a
/// switch arm it may start a lambda.
fn gives_parentheses_a_meaning(node: Node<'_>) -> bool {
    is_nameof(node) || node.kind().ends_with("_pattern") || node.kind() == "when_clause"
}

/// `F(a < b, c > (d))` would call a generic method `a`.
fn start_after_angle(binary: Node<'_>) -> Option<u32> {
    binary.field("operator").filter(|operator| operator.text().ends_with('>'))?;
    Some(binary.field("right")?.span().start)
}

/// `(T)(a) with { }` would cast `with` to `a`.
fn end_before_with(node: Node<'_>) -> Option<u32> {
    let operand = node.children().next().filter(|_| node.kind() == "with_expression")?;
    Some(operand.span().end)
}

fn is_known_operand(survey: &Survey<'_>, node: Node<'_>) -> bool {
    let is_expression = is_wrappable(node)
        || matches!(
            node.kind(),
            "this"
                | "as_expression"
                | "await_expression"
                | "conditional_access_expression"
                | "implicit_array_creation_expression"
                | "is_expression"
                | "is_pattern_expression"
                | "typeof_expression"
        );
    let Some(kind) = survey.type_kind(node).filter(|_| is_expression) else { return false };
    if is_receiver(node) {
        // A readonly field is assigned through `this` itself.
        return kind == TypeKind::Reference && node.kind() != "this" && !continues_a_chain(node);
    }
    is_read_as_value(node) || is_read_elsewhere(node)
}

fn is_read_elsewhere(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "is_expression" | "as_expression" => node.field_name() == Some("left"),
        "is_pattern_expression" => node.field_name() == Some("expression"),
        "initializer_expression" | "expression_element" | "array_rank_specifier" => true,
        "interpolation" | "throw_expression" | "using_statement" => true,
        "switch_expression_arm" => parent.child_after("=>") == Some(node),
        "property_declaration" => parent.child_after("=") == Some(node),
        "arrow_expression_clause" => parent.parent().and_then(returns_value) == Some(true),
        // What can be a statement may be the body of a delegate that returns nothing.
        "lambda_expression" => {
            let is_statement = matches!(
                node.kind(),
                "invocation_expression"
                    | "object_creation_expression"
                    | "await_expression"
                    | "conditional_access_expression"
                    | "prefix_unary_expression"
                    | "postfix_unary_expression"
            );
            node.field_name() == Some("body") && !is_statement
        }
        _ => false,
    }
}

fn is_wrappable(node: Node<'_>) -> bool {
    match node.kind() {
        "identifier" => node.text() != "__arglist",
        "prefix_unary_expression" => !node.text().starts_with('&'),
        "binary_expression"
        | "cast_expression"
        | "checked_expression"
        | "conditional_expression"
        | "element_access_expression"
        | "member_access_expression"
        | "object_creation_expression"
        | "array_creation_expression"
        | "postfix_unary_expression" => true,
        "invocation_expression" => !node.text().starts_with("__arglist"),
        kind => kind.ends_with("_literal"),
    }
}

fn is_read_as_value(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "binary_expression" | "conditional_expression" | "checked_expression" => true,
        "return_statement" | "throw_statement" | "yield_statement" | "lock_statement" => true,
        "if_statement" | "while_statement" | "do_statement" | "for_statement" => {
            node.field_name() == Some("condition")
        }
        "cast_expression" | "switch_statement" => node.field_name() == Some("value"),
        "assignment_expression" => node.field_name() == Some("right"),
        "variable_declarator" => parent.child_after("=") == Some(node),
        // In a tuple, a bare name also names the element.
        "argument" => {
            plain_value(parent) == Some(node)
                && parent.parent().is_some_and(|list| list.kind() != "tuple_expression")
        }
        // `-2147483648` is an `int`, while `-(2147483648)` is a `long`.
        "prefix_unary_expression" => match parent.children().next().map(Node::kind) {
            Some("-") => node.kind() != "integer_literal",
            operator => matches!(operator, Some("+" | "!" | "~")),
        },
        // A body that returns nothing is a statement, and `(F());` is none.
        "arrow_expression_clause" => parent.parent().is_some_and(|member| {
            matches!(member.kind(), "property_declaration" | "indexer_declaration")
                || ExpressionBody::of(member).is_some_and(|body| body.returns_value)
        }),
        _ => false,
    }
}
