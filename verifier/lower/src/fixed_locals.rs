//! Locals that start as a constant and are only ever read. A call that is judged by itself may
//! use their values, whatever code lies in between.

use sharpgate_csharp::bind::{ExpressionId, ExpressionKind, VariableId};
use sharpgate_csharp::syntax::Node;

use crate::builder::Builder;

impl Builder<'_, '_> {
    pub(crate) fn fixed_value(&self, local: VariableId) -> Option<ExpressionId> {
        let (body, variable) = (self.body, &self.body.variables[local.0]);
        let token = variable.declaration?;
        let value = body.expressions().find_map(|(_, expression)| match expression.kind {
            ExpressionKind::Assign { target, value }
                if matches!(body[target].kind, ExpressionKind::Variable(id) if id == local)
                    && body[target].span.contains(token) =>
            {
                matches!(body[value].kind, ExpressionKind::Constant(_)).then_some(value)
            }
            _ => None,
        })?;
        let nodes = self.code.node(self.code[self.method].declaration?).descendants();
        let mut namesakes =
            nodes.filter(|node| node.kind() == "identifier" && node.identifier() == variable.name);
        namesakes.all(|name| name.span() == token || is_only_read(name)).then_some(value)
    }
}

fn is_only_read(name: Node<'_>) -> bool {
    name.parent().is_some_and(|parent| match parent.kind() {
        "arrow_expression_clause"
        | "binary_expression"
        | "cast_expression"
        | "conditional_expression"
        | "do_statement"
        | "if_statement"
        | "initializer_expression"
        | "interpolation"
        | "is_pattern_expression"
        | "return_statement"
        | "switch_statement"
        | "variable_declarator"
        | "while_statement" => true,
        "assignment_expression" => name.field_name() == Some("right"),
        // An extension method can take its receiver by reference.
        "member_access_expression" => name.field_name() == Some("name"),
        "parenthesized_expression" | "checked_expression" => is_only_read(parent),
        "prefix_unary_expression" | "postfix_unary_expression" => {
            ["++", "--", "&"].iter().all(|token| parent.child_of_kind(token).is_none())
                && (parent.kind() == "prefix_unary_expression" || is_only_read(parent))
        }
        "argument" => {
            parent.parent().is_some_and(|list| list.kind().ends_with("argument_list"))
                && ["ref", "out"].iter().all(|word| parent.child_of_kind(word).is_none())
        }
        _ => false,
    })
}
