//! How new text groups with the text around it.

use sharpgate_csharp::syntax::Node;

use super::statements::is_statement;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 11] = [
    &["??"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">=", "is", "as"],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub(super) fn operator(expression: Node<'_>) -> Option<&'static str> {
    expression.field("operator").map(Node::kind)
}

/// Whether `operand` stays whole on either side of the operator `outer`.
pub(super) fn binds_tighter(operand: Node<'_>, outer: &str) -> bool {
    let level = |operator: &str| LEVELS.iter().position(|level| level.contains(&operator));
    match operand.kind() {
        "binary_expression" => {
            // A type or a pattern at the end could take in what comes next.
            let mut right_edge = std::iter::successors(Some(operand), |it| it.field("right"));
            operator(operand).and_then(level) > level(outer) && !right_edge.any(tests_a_type)
        }
        "cast_expression" | "prefix_unary_expression" | "await_expression" => true,
        _ => is_primary(operand),
    }
}

fn tests_a_type(node: Node<'_>) -> bool {
    matches!(node.kind(), "is_expression" | "as_expression" | "is_pattern_expression")
}

pub(super) fn is_primary(node: Node<'_>) -> bool {
    node.kind().ends_with("_literal")
        || matches!(
            node.kind(),
            "identifier"
                | "this"
                | "array_creation_expression"
                | "checked_expression"
                | "conditional_access_expression"
                | "default_expression"
                | "element_access_expression"
                | "implicit_array_creation_expression"
                | "interpolated_string_expression"
                | "invocation_expression"
                | "member_access_expression"
                | "object_creation_expression"
                | "parenthesized_expression"
                | "postfix_unary_expression"
                | "typeof_expression"
        )
}

/// Whether a change to this comparison or shift could make `a < b, c > (d)` of it, which calls a
/// generic method `a`.
pub(super) fn may_become_generic(binary: Node<'_>) -> bool {
    let is_angle = |node: Node<'_>| matches!(operator(node), Some("<" | ">" | ">>" | ">>>"));
    if !is_angle(binary) {
        return false;
    }
    let around = binary.ancestors().take_while(|&it| {
        !is_statement(it) && !matches!(it.kind(), "declaration_list" | "compilation_unit")
    });
    let mut lists = around.filter(|it| it.child_of_kind(",").is_some());
    binary.children().chain(binary.parent()).any(is_angle)
        || lists.any(|list| list.descendants().any(|it| it != binary && is_angle(it)))
}

pub(super) fn without_parentheses(expression: Node<'_>) -> Node<'_> {
    let layers = std::iter::successors(Some(expression), |node| {
        (node.kind() == "parenthesized_expression").then(|| node.child_after("("))?
    });
    layers.last().unwrap_or(expression)
}
