//! Constructs outside the model. The binder still looks inside them, for calls and for facts.

use super::*;

/// Nodes whose children are no ordinary expressions, or that may never be evaluated as such.
const SKIPPED: [&str; 9] = [
    "attribute_list",
    "parameter_list",
    "type_parameter_list",
    "type_parameter_constraints_clause",
    "catch_declaration",
    "declaration_expression",
    "generic_name",
    "member_binding_expression",
    "misread_expression",
];

impl Binder<'_> {
    pub(super) fn unsupported(&mut self, what: impl Into<String>, span: Span) -> ExpressionId {
        let cause = Unsupported { what: what.into(), is_unseen: false };
        self.add(ExpressionKind::Unsupported(cause), Type::Unknown, span)
    }

    pub(super) fn unseen(&mut self, what: impl Into<String>, span: Span) -> ExpressionId {
        let cause = Unsupported { what: what.into(), is_unseen: true };
        self.add(ExpressionKind::Unsupported(cause), Type::Unknown, span)
    }

    /// Gives up on an operation. If one of its operands is unsupported, that is the real cause.
    pub(super) fn give_up(
        &mut self,
        operands: &[ExpressionId],
        what: impl FnOnce(&Self) -> String,
        span: Span,
    ) -> ExpressionId {
        self.forget_conversions(operands);
        let first_cause = operands
            .iter()
            .map(|&id| &self.body[id])
            .find(|operand| matches!(operand.kind, ExpressionKind::Unsupported(_)));
        if let Some(cause) = first_cause.cloned() {
            return self.add(cause.kind, Type::Unknown, cause.span);
        }
        if operands.iter().any(|&id| !self.body[id].ty.is_known()) {
            return self.unsupported("a value whose type is unresolved or not modelled", span);
        }
        self.unsupported(what(self), span)
    }

    /// Notes that we do not know what the context converts these expressions to.
    pub(super) fn forget_conversions(&mut self, values: &[ExpressionId]) {
        self.body.notes.converted.extend(values.iter().map(|&value| (value, Type::Unknown)));
    }

    pub(super) fn unsupported_expression(&mut self, node: Node<'_>) -> ExpressionId {
        self.look_inside(node);
        self.unsupported(describe(node), node.span())
    }

    pub(super) fn unsupported_statement(&mut self, node: Node<'_>) -> StatementKind {
        self.look_inside(node);
        StatementKind::Unsupported(describe(node))
    }

    /// Binds the statements and expressions below `node`, and drops the results.
    pub(super) fn look_inside(&mut self, node: Node<'_>) {
        let opens_function = node.is_nested_function();
        let outer_switch = std::mem::replace(&mut self.switch_type, Type::Unknown);
        let outer_return = self.return_type.clone();
        let (outer_receiver, was_in_function) = (self.tested_receiver.take(), self.in_function);
        if opens_function {
            self.return_type = Type::Unknown;
        }
        self.in_function |= opens_function || node.kind() == "query_expression";
        self.in_new_scope(|binder| {
            node.named_children().for_each(|child| binder.look_at(node, child));
        });
        (self.switch_type, self.return_type) = (outer_switch, outer_return);
        (self.tested_receiver, self.in_function) = (outer_receiver, was_in_function);
    }

    fn look_at(&mut self, parent: Node<'_>, node: Node<'_>) {
        let kind = node.kind();
        let names_member =
            matches!(parent.kind(), "initializer_expression") && kind == "assignment_expression";
        if node.field_name() == Some("type") {
            self.written_type(Some(node));
        } else if SKIPPED.contains(&kind) || kind.ends_with("pattern") {
        } else if names_member {
            node.field("right").into_iter().for_each(|value| self.look_at(node, value));
        } else if kind == "block" || kind.ends_with("_statement") {
            self.statement(node);
        } else if kind == "identifier" {
            if reads_identifier(parent, node) {
                self.look_at_expression(node);
            }
        } else if kind.ends_with("_expression") && !continues_conditional_access(node) {
            self.look_at_expression(node);
        } else if kind == "switch_section" {
            // Sections share one scope.
            node.named_children().for_each(|child| self.look_at(node, child));
        } else {
            self.look_inside(node);
        }
    }

    fn look_at_expression(&mut self, node: Node<'_>) {
        let value = self.expression(Some(node));
        self.forget_conversions(&[value]);
    }

    pub(super) fn find_unsure_names(&mut self, method: MethodId, declaration: Node<'_>) {
        let code = self.code;
        // The parameters of a primary constructor reach into every member and nested type.
        for owner in code.enclosing_types(self.scope) {
            for constructor in code[owner].constructors.iter().map(|&id| &code[id]) {
                if constructor.body.is_none() && !code[owner].is_library {
                    let names = constructor.parameters.iter().map(|each| each.name.clone());
                    self.unsure_names.extend(names);
                }
            }
        }
        if code[method].kind == MethodKind::Accessor {
            self.unsure_names.insert("field".to_owned());
        }
        let body = code[method].body.map(|body| code.node(body));
        let searched = body.into_iter().chain(declaration.child_of_kind("constructor_initializer"));
        let names = searched.flat_map(Node::descendants).filter(|&node| declares_unsure_name(node));
        self.unsure_names.extend(names.map(|name| name.identifier().into_owned()));
    }
}

/// Whether `node` declares a name by other means than a plain local declaration.
fn declares_unsure_name(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_plain_local = |declarator: Node<'_>| {
        let statement = declarator.parent().and_then(Node::parent);
        statement.is_some_and(|statement| match statement.kind() {
            // A label opens no scope, but looking inside an unsupported statement does.
            "local_declaration_statement" => {
                statement.child_of_kind("using").is_none()
                    && statement.parent().is_none_or(|outer| outer.kind() != "labeled_statement")
            }
            kind => kind == "for_statement",
        })
    };
    match (node.kind(), parent.kind(), node.field_name()) {
        ("implicit_parameter", ..) | ("identifier", "foreach_statement", Some("left")) => true,
        ("identifier", "variable_declarator", Some("name")) => !is_plain_local(parent),
        ("identifier", holder, Some("name")) => !matches!(
            holder,
            "argument"
                | "attribute"
                | "attribute_argument"
                | "alias_qualified_name"
                | "qualified_name"
                | "member_access_expression"
                | "member_binding_expression"
                | "tuple_element"
        ),
        _ => false,
    }
}

/// Whether an identifier directly below an unsupported node is surely an ordinary read.
fn reads_identifier(parent: Node<'_>, identifier: Node<'_>) -> bool {
    match parent.kind() {
        "argument" | "variable_declarator" => identifier.field_name().is_none(),
        "foreach_statement" => identifier.field_name() == Some("right"),
        "is_expression" | "as_expression" => identifier.field_name() == Some("left"),
        "lambda_expression" => identifier.field_name() == Some("body"),
        "arrow_expression_clause"
        | "await_expression"
        | "conditional_access_expression"
        | "initializer_expression"
        | "interpolation"
        | "is_pattern_expression"
        | "lock_statement"
        | "switch_expression"
        | "switch_expression_arm"
        | "switch_statement"
        | "using_statement"
        | "yield_statement" => true,
        _ => false,
    }
}

/// Whether `node` is the part of `a?.b.c()` after the question mark, which has no receiver.
fn continues_conditional_access(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == "conditional_access_expression")
        && node.field_name().is_none()
}

/// "a lambda expression" for a `lambda_expression`.
fn describe(node: Node<'_>) -> String {
    let words = match node.kind() {
        "local_declaration_statement" => "using declaration".to_owned(),
        kind => kind.replace('_', " "),
    };
    let article = if words.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
    format!("{article} {words}")
}
