//! The values that a statement always evaluates, and could as well evaluate first.

use sharpgate_csharp::Constant;
use sharpgate_csharp::details::{Conversion, TypeKind};
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::Node;

use super::hoisting::{Place, first_declarator, informs_flow_analysis};
use super::operands::is_copied;
use super::order::commute;
use super::precedence::operator;
use super::survey::{Survey, arguments, is_variable, plain_value};

const MOST_PER_STATEMENT: usize = 8;

/// Each with the way to declare a local for it. Outer values come first.
pub(super) fn early_values<'a>(survey: &Survey<'a>, place: &Place<'a>) -> Vec<(Node<'a>, String)> {
    let mut values = match *place {
        Place::Listed(statement) | Place::Embedded(statement) => in_statement(survey, statement),
        Place::Body(ref body) if body.returns_value => vec![body.expression],
        Place::Body(ref body) => early_operands(survey, body.expression),
    };
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(&value) = values.get(next).filter(|_| found.len() < MOST_PER_STATEMENT) {
        found.extend(local_type(survey, value).map(|local_type| (value, local_type)));
        // The literal in `-2147483648` is no `int` by itself.
        if survey.constant(value).is_none() {
            values.extend(early_operands(survey, value));
        }
        next += 1;
    }
    found
}

fn in_statement<'a>(survey: &Survey<'a>, statement: Node<'a>) -> Vec<Node<'a>> {
    let initial_value = || first_declarator(statement)?.child_after("=");
    let value = match statement.kind() {
        "expression_statement" => {
            return statement
                .children()
                .take(1)
                .flat_map(|it| early_operands(survey, it))
                .collect();
        }
        "return_statement" | "yield_statement" => statement.child_after("return"),
        "throw_statement" => statement.child_after("throw"),
        "if_statement" => statement.field("condition"),
        "switch_statement" => statement.field("value"),
        "foreach_statement" => statement.field("right"),
        "lock_statement" => statement.child_after("("),
        "using_statement" => initial_value().or(statement.child_after("(")),
        "local_declaration_statement" => initial_value(),
        _ => None,
    };
    value.into_iter().collect()
}

/// The operands that can be evaluated before all the others.
fn early_operands<'a>(survey: &Survey<'a>, expression: Node<'a>) -> Vec<Node<'a>> {
    const MOST_OPERANDS: usize = 16;
    let operands = certain_operands(survey, expression).unwrap_or_default();
    let early = operands.iter().enumerate().take(MOST_OPERANDS).filter(|&(at, &operand)| {
        operands[..at].iter().all(|&earlier| commute(survey, earlier, operand))
    });
    early
        .filter_map(|(_, &it)| if it.kind() == "argument" { plain_value(it) } else { Some(it) })
        .collect()
}

/// The first operands, in order, as far as they are always evaluated with nothing in between.
fn certain_operands<'a>(survey: &Survey<'a>, node: Node<'a>) -> Option<Vec<Node<'a>>> {
    let only = |operand: Option<Node<'a>>| Some(vec![operand?]);
    match node.kind() {
        "parenthesized_expression" => only(node.child_after("(")),
        "await_expression" => only(node.child_after("await")),
        "cast_expression" => only(node.field("value")),
        "conditional_expression" | "conditional_access_expression" => only(node.field("condition")),
        "is_expression" | "as_expression" => only(node.field("left")),
        "member_access_expression" | "is_pattern_expression" => only(node.field("expression")),
        "prefix_unary_expression" => only(node.child_after("!")),
        "binary_expression" => match operator(node)? {
            "&&" | "||" | "??" => only(node.field("left")),
            // An object is turned into a string before the next operand is evaluated.
            "+" if survey.natural_type(node) == Some("string")
                && survey.natural_type(node.field("left")?) != Some("string") =>
            {
                only(node.field("left"))
            }
            _ => Some(vec![node.field("left")?, node.field("right")?]),
        },
        // Any other target has a receiver, an index or a `ref` getter, which come first.
        "assignment_expression" if operator(node)? == "=" => {
            let target = node.field("left").filter(|left| left.kind() == "identifier")?;
            let is_plain = survey.symbol(target).is_some_and(is_variable)
                && !node.descendants().any(|it| it.kind() == "ref_expression");
            only(node.field("right").filter(|_| is_plain))
        }
        "object_creation_expression" => survey.call(node).map(|_| arguments(node).collect()),
        "invocation_expression" => {
            // The operands of an erased call are not evaluated at all.
            survey.call(node).filter(|call| !call.erasable)?;
            let function = node.field("function")?;
            let receiver = match survey.symbol_kind(function) {
                Some(SymbolKind::Method) => function.field("expression").filter(|&it| {
                    it.kind() != "base" && survey.value(it).is_some() && it.kind() != "this"
                }),
                _ => Some(function),
            };
            Some(receiver.into_iter().chain(arguments(node)).collect())
        }
        _ => None,
    }
}

fn local_type(survey: &Survey<'_>, node: Node<'_>) -> Option<String> {
    let value = survey.value(node).filter(|it| it.conversion != Conversion::OfForm)?;
    let copies_safely = match survey.type_kind(node)? {
        TypeKind::Restricted => false,
        TypeKind::Reference => true,
        TypeKind::Struct | TypeKind::TypeParameter => is_copied(node),
        // A method of a number sees later writes to its variable.
        _ => node.parent()?.kind() != "member_access_expression",
    };
    // After `a?.Try(out x) == true` the compiler knows that `x` is assigned.
    let is_uncertain = node.descendants().any(|it| it.kind() == "conditional_access_expression")
        && node.descendants().any(|it| matches!(it.kind(), "out" | "assignment_expression"));
    let modifier = match survey.constant(node) {
        Some(Constant::Null) => return None,
        Some(_) => "const ",
        None => "",
    };
    let is_safe = copies_safely && !value.aliased && node.kind() != "this";
    let spelled = survey.spelled_type(node)?;
    (is_safe && !is_uncertain && !informs_flow_analysis(survey, node))
        .then(|| format!("{modifier}{spelled}"))
}
