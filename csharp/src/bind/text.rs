//! Strings that are put together from values whose `ToString` is the library's own.

use super::*;

impl Binder<'_> {
    fn is_formatted_plainly(&self, value: ExpressionId) -> bool {
        matches!(self.body[value].ty, Type::String | Type::Bool | Type::Integer(_))
    }

    /// `+` on a string and a scalar.
    pub(super) fn appended(
        &mut self,
        parts: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        parts.iter().all(|&part| self.is_formatted_plainly(part)).then_some(())?;
        self.forget_conversions(&parts);
        Some(self.add(ExpressionKind::Text(parts.into()), Type::String, span))
    }

    fn takes_no_handler(&self, creation: Node<'_>) -> bool {
        let code = self.code;
        let class = creation
            .field("type")
            .and_then(|ty| code.definition(&code.resolve_type(self.scope, ty)));
        let is_plain =
            |ty: &Type| ty.is_known() && code.definition(ty).is_none_or(|id| code[id].is_library);
        class.is_some_and(|id| {
            code[id]
                .constructors
                .iter()
                .flat_map(|&it| &code[it].parameters)
                .all(|it| is_plain(&it.ty))
        })
    }

    /// Only where it can be nothing but a string: an argument could go to a handler instead.
    pub(super) fn interpolated(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let outer: Vec<&str> = node.ancestors().take(4).map(Node::kind).collect();
        let is_message = matches!(
            outer[..],
            ["argument", _, "object_creation_expression", "throw_statement" | "throw_expression"]
        ) && node
            .ancestors()
            .nth(2)
            .is_some_and(|creation| self.takes_no_handler(creation));
        let is_value = matches!(
            outer[..],
            ["return_statement" | "arrow_expression_clause" | "variable_declarator", ..]
        );
        let holes: Vec<Node<'_>> = node.children_of_kind("interpolation").collect();
        let is_plain = |hole: &Node<'_>| hole.children().count() == 3;
        ((is_message || is_value) && holes.iter().all(is_plain)).then_some(())?;
        let parts: Vec<ExpressionId> =
            holes.iter().map(|hole| self.expression(hole.children().nth(1))).collect();
        self.forget_conversions(&parts);
        let is_constant =
            parts.iter().all(|&it| matches!(self.constant_of(it), Some(Constant::String(_))));
        Some(match parts.iter().all(|&part| self.is_formatted_plainly(part)) && !is_constant {
            true => self.add(ExpressionKind::Text(parts), Type::String, node.span()),
            false => self.give_up(
                &parts,
                |_| "an interpolated string expression".to_owned(),
                node.span(),
            ),
        })
    }
}
