//! `a + b` becomes `((a) + (b))`.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::Node;

use super::edit::outermost;
use super::regions::Regions;
use super::statements::ExpressionBody;
use super::survey::{Survey, is_nameof, plain_value};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct Parentheses;

impl Rewrite for Parentheses {
    fn key(&self) -> &'static str {
        "parentheses"
    }

    fn needs(&self) -> &'static str {
        "expression that can take parentheses"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let special = Regions::of_nodes(source.tree, gives_parentheses_a_meaning);
        let after_angle: BTreeSet<u32> = survey.nodes().filter_map(start_after_angle).collect();
        let before_with: BTreeSet<u32> = survey.nodes().filter_map(end_before_with).collect();
        let values = survey.nodes().filter(|&node| {
            is_wrappable(node)
                && is_read_as_value(node)
                && !after_angle.contains(&node.span().start)
                && !before_with.contains(&node.span().end)
                && !verbatim.covers(node)
                && !special.cover(node)
        });
        outermost(values.map(Node::span).map(|it| Site::at(it).before(it, "(").after(it, ")")))
    }
}

/// `nameof((x))` is an error. In a pattern `(x)` may be positional, and before the arrow of a
/// switch arm it may start a lambda.
fn gives_parentheses_a_meaning(node: Node<'_>) -> bool {
    is_nameof(node) || node.kind().ends_with("_pattern") || node.kind() == "when_clause"
}

/// `F(a < b, c > (d))` would call a generic method `a`.
fn start_after_angle(node: Node<'_>) -> Option<u32> {
    let is_angle = node.field_name() == Some("operator") && node.text().ends_with('>');
    Some(node.parent().filter(|_| is_angle)?.field("right")?.span().start)
}

/// `(T)(a) with { }` would cast `with` to `a`.
fn end_before_with(node: Node<'_>) -> Option<u32> {
    let operand = node.children().next().filter(|_| node.kind() == "with_expression")?;
    Some(operand.span().end)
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
