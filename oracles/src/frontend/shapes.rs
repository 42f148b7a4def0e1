//! Expression trees. Two trees with the same kinds at the same spans are the same tree.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::syntax::{Node, Span};

use super::{Tally, same};
use crate::dotnet::ShapeKind;

const KIND: &str = "shapes";

pub(super) fn compare(tally: &mut Tally) {
    let nodes = || tally.tree.root().descendants();
    let spans: BTreeSet<Span> =
        nodes().map(Node::span).chain(nodes().filter_map(with_braces)).collect();
    let mut ours: BTreeMap<Span, ShapeKind> =
        nodes().filter_map(|node| Some((node.span(), shape_of(node)?))).collect();
    for shape in &tally.theirs.shapes {
        let kind = ours.remove(&shape.span);
        let result = match &shape.kind {
            _ if tally.is_in_error(shape.span) => {
                tally.count(KIND, "in-error");
                continue;
            }
            // The grammars divide these differently, and nothing groups by them.
            ShapeKind::Name | ShapeKind::Literal | ShapeKind::Other if kind.is_none() => {
                same("node", true, spans.contains(&shape.span))
            }
            // Whether a name after `is` is a type or a constant is not a matter of syntax.
            ShapeKind::Binary(operator) if operator == "is" => {
                same("kind", Some(ShapeKind::IsPattern), kind)
            }
            theirs => same("kind", Some(theirs), kind.as_ref()),
        };
        tally.record(KIND, shape.span, result);
    }
    for (span, kind) in ours {
        if !tally.is_in_error(span) {
            tally.record(KIND, span, same("kind", None, Some(kind)));
        }
    }
}

/// The braces after `with`, for which our grammar has no node.
fn with_braces(node: Node<'_>) -> Option<Span> {
    let open = (node.kind() == "with_expression").then(|| node.child_of_kind("{"))??;
    Some(Span { start: open.span().start, ..node.span() })
}

fn shape_of(node: Node<'_>) -> Option<ShapeKind> {
    let text = |token: Option<Node<'_>>| token.map(|token| token.text().to_owned());
    Some(match node.kind() {
        "binary_expression" => ShapeKind::Binary(text(node.field("operator"))?),
        "as_expression" => ShapeKind::Binary("as".to_owned()),
        "assignment_expression" => ShapeKind::Assignment(text(node.field("operator"))?),
        "with_initializer" => ShapeKind::Assignment("=".to_owned()),
        "prefix_unary_expression" => ShapeKind::Prefix(text(node.children().next())?),
        "postfix_unary_expression" => ShapeKind::Postfix(text(node.children().next_back())?),
        "checked_expression" => ShapeKind::Checked(text(node.children().next())?),
        "cast_expression" => ShapeKind::Cast,
        "conditional_expression" => ShapeKind::Conditional,
        "parenthesized_expression" => ShapeKind::Parenthesized,
        "invocation_expression" => ShapeKind::Invocation,
        "member_access_expression" => ShapeKind::MemberAccess,
        "element_access_expression" => ShapeKind::ElementAccess,
        "conditional_access_expression" => ShapeKind::ConditionalAccess,
        "object_creation_expression" | "implicit_object_creation_expression" => {
            ShapeKind::ObjectCreation
        }
        "array_creation_expression" | "implicit_array_creation_expression" => {
            ShapeKind::ArrayCreation
        }
        "is_expression" | "is_pattern_expression" => ShapeKind::IsPattern,
        "switch_expression" => ShapeKind::Switch,
        "lambda_expression" | "anonymous_method_expression" => ShapeKind::Lambda,
        _ => return None,
    })
}
