//! Statement lists, their contract prologues, and expression bodies that can become blocks.

use sharpgate_csharp::details::TypeKind;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::names::is_listed;
use super::regions::Regions;
use super::survey::{Survey, last_identifier};

/// Whether the expression looks like a contract clause. Looks are enough, because the only
/// consequence is that the code is left alone.
pub(super) fn is_clause(expression: Node<'_>) -> bool {
    let name = expression.field("function").and_then(last_identifier);
    name.is_some_and(|name| matches!(&*name.identifier(), "Requires" | "Ensures" | "Assume"))
}

pub(super) fn is_clause_statement(statement: Node<'_>) -> bool {
    statement.kind() == "expression_statement" && statement.children().next().is_some_and(is_clause)
}

pub(super) fn is_statement(node: Node<'_>) -> bool {
    node.kind() == "block" || node.kind().ends_with("_statement")
}

pub(super) fn is_statement_list(node: Node<'_>) -> bool {
    matches!(node.kind(), "block" | "switch_section")
}

/// The statements of a list that follow its last contract clause. Empty for any other node.
pub(super) fn after_prologue(list: Node<'_>) -> Vec<Node<'_>> {
    if !is_statement_list(list) {
        return Vec::new();
    }
    let statements = list.children().rev().filter(|&child| is_statement(child));
    let mut rest: Vec<_> = statements.take_while(|&it| !is_clause_statement(it)).collect();
    rest.reverse();
    rest
}

/// The `=> expression;` of a method.
pub(super) struct ExpressionBody<'a> {
    pub arrow: Node<'a>,
    pub expression: Node<'a>,
    pub returns_value: bool,
    semicolon: Node<'a>,
}

impl<'a> ExpressionBody<'a> {
    /// `None` for an async method, where only its task type tells whether it returns a value.
    pub(super) fn of(method: Node<'a>) -> Option<Self> {
        if method.kind() != "method_declaration" || method.has_modifier("async") {
            return None;
        }
        let body = method.field("body").filter(|it| it.kind() == "arrow_expression_clause")?;
        let expression = body.child_after("=>").filter(|&it| !is_clause(it))?;
        Some(Self {
            arrow: body.child_of_kind("=>")?,
            expression,
            returns_value: method.field("returns")?.text() != "void",
            semicolon: method.child_of_kind(";")?,
        })
    }

    /// Makes it a block that has `opening` and `closing` around its one statement.
    pub(super) fn to_block(&self, site: Site, opening: &str, closing: &str) -> Site {
        let returns = self.returns_value && self.expression.kind() != "throw_expression";
        let keyword = if returns { " return" } else { "" };
        site.replace(self.arrow.span(), format!("{opening}{keyword}"))
            .after(self.semicolon.span(), closing)
    }
}

/// Whether a function's expression body is returned, and not a statement. `None` if unclear.
pub(super) fn returns_value(function: Node<'_>) -> Option<bool> {
    match function.kind() {
        "method_declaration" | "local_function_statement" | "operator_declaration" => {
            let result = function.field("returns").or(function.field("type"))?;
            if !function.has_modifier("async") || result.text() == "void" {
                return Some(result.text() != "void");
            }
            let name = last_identifier(result)?;
            let is_generic = name.parent().is_some_and(|it| it.kind() == "generic_name");
            (is_generic || matches!(name.text(), "Task" | "ValueTask")).then_some(is_generic)
        }
        "conversion_operator_declaration" | "property_declaration" | "indexer_declaration" => {
            Some(true)
        }
        "accessor_declaration" => Some(function.field("name")?.text() == "get"),
        "constructor_declaration" | "destructor_declaration" => Some(false),
        _ => None,
    }
}

/// The statements that an `if`, a loop or the like governs directly.
pub(super) fn embedded_statements(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let kind = node.kind().strip_suffix("_statement").unwrap_or_default();
    let embeds = is_listed("if while do for foreach using lock fixed", kind);
    node.children().filter(move |&child| embeds && is_statement(child))
}

/// Whether a statement declares something that the statements beside it can use.
pub(super) fn declares_for_its_block(statement: Node<'_>) -> bool {
    match statement.kind() {
        "local_declaration_statement" | "local_function_statement" | "labeled_statement" => true,
        // The variables of `out var x` and `is T x` outlive these statements.
        "expression_statement"
        | "if_statement"
        | "switch_statement"
        | "lock_statement"
        | "return_statement"
        | "throw_statement"
        | "yield_statement" => statement
            .children()
            .filter(|&child| !is_statement(child) && child.kind() != "switch_body")
            .flat_map(Node::descendants)
            .any(|node| matches!(node.kind(), "declaration_expression" | "is_pattern_expression")),
        _ => false,
    }
}

/// In `span = [a, b];` the elements live only as long as the block does, so no new one may go
/// around it.
pub(super) fn span_assignments(survey: &Survey<'_>) -> Regions {
    Regions::of_nodes(survey.tree, |node| {
        let target = node.field("left").filter(|_| node.kind() == "assignment_expression");
        target.is_some_and(|it| survey.type_kind(it) == Some(TypeKind::Restricted))
    })
}
