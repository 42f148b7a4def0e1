//! `return a + b;` becomes `int temporary = a + b; return temporary;`.
//!
//! Only what a statement evaluates first, and always, is hoisted. So side effects and exceptions
//! keep their order. With details, `early_values` finds more.

use sharpgate_csharp::Constant;
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::Node;

use super::early_values::early_values;
use super::hoisting::{Place, first_declarator, informs_flow_analysis};
use super::names::FreshNames;
use super::statements::{ExpressionBody, after_prologue, is_clause_statement, is_statement};
use super::survey::{Survey, arguments, is_type_declaration, is_variable, plain_value};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

/// How far down a statement's leftmost operands sites are sought.
const MOST_SITES_PER_STATEMENT: usize = 4;

pub(super) struct Temporary;

impl Rewrite for Temporary {
    fn key(&self) -> &'static str {
        "temporary"
    }

    fn needs(&self) -> &'static str {
        "expression of known type that its statement evaluates first"
    }

    fn is_respelling(&self) -> bool {
        false
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let mut names = FreshNames::new(source.tree);
        let mut sites = Vec::new();
        for place in survey.nodes().flat_map(places) {
            if survey.details.is_some() {
                for (value, local_type) in early_values(&survey, &place) {
                    if !verbatim.covers(value) && place.can_precede(value, &verbatim) {
                        sites.push(place.hoist(value, &local_type, &names.take("temporary")));
                    }
                }
                continue;
            }
            let mut name = None;
            let operands = std::iter::successors(first_value(&survey, &place), |&outer| {
                first_operand(&survey, outer)
            });
            for value in operands.take(MOST_SITES_PER_STATEMENT) {
                if let Some(local_type) = local_type(&survey, value)
                    && !verbatim.covers(value)
                    && !informs_flow_analysis(&survey, value)
                    && place.can_precede(value, &verbatim)
                {
                    let name = name.get_or_insert_with(|| names.take("temporary"));
                    sites.push(place.hoist(value, &local_type, name));
                }
            }
        }
        sites
    }
}

fn places(node: Node<'_>) -> Vec<Place<'_>> {
    match node.kind() {
        "method_declaration" => ExpressionBody::of(node).map(Place::Body).into_iter().collect(),
        // An `else if` is left whole, or a long chain would nest twice as deep.
        "if_statement" | "while_statement" | "do_statement" | "for_statement"
        | "foreach_statement" => node
            .children()
            .filter(|&it| is_statement(it) && it.kind() != "if_statement")
            .filter(|&it| !is_clause_statement(it))
            .map(Place::Embedded)
            .collect(),
        _ => after_prologue(node).into_iter().map(Place::Listed).collect(),
    }
}

/// The outermost expression that is evaluated first and whose value is used.
fn first_value<'a>(survey: &Survey<'a>, place: &Place<'a>) -> Option<Node<'a>> {
    let statement = match place {
        Place::Listed(statement) | Place::Embedded(statement) => statement,
        Place::Body(body) if body.returns_value => return Some(body.expression),
        Place::Body(body) => return first_operand(survey, body.expression),
    };
    match statement.kind() {
        "return_statement" | "throw_statement" => statement.children().nth(1),
        "if_statement" => statement.field("condition"),
        "switch_statement" => statement.field("value"),
        "expression_statement" => first_operand(survey, statement.children().next()?),
        "local_declaration_statement" => first_declarator(*statement)?.child_after("="),
        _ => None,
    }
}

/// The operand that `expression` always evaluates first, and reads by value.
fn first_operand<'a>(survey: &Survey<'a>, expression: Node<'a>) -> Option<Node<'a>> {
    match expression.kind() {
        "parenthesized_expression" => expression.child_after("("),
        "conditional_expression" => expression.field("condition"),
        "cast_expression" if survey.is_scalar(expression) => {
            expression.field("value").filter(|&value| survey.is_scalar(value))
        }
        "binary_expression" if survey.is_scalar(expression.field("right")?) => {
            expression.field("left").filter(|&left| survey.is_scalar(left))
        }
        // Any other target has a receiver, an index or a `ref` getter, which come first.
        "assignment_expression" if expression.field("operator")?.kind() == "=" => {
            let target = expression.field("left").filter(|left| left.kind() == "identifier")?;
            let symbol = survey.symbol(target)?;
            let is_field = symbol.kind == SymbolKind::Field && !is_in_ref_struct(target);
            expression.field("right").filter(|_| is_variable(symbol) || is_field)
        }
        "invocation_expression" if has_no_receiver(survey, expression.field("function")?) => {
            first_argument(survey, expression)
        }
        "object_creation_expression" => first_argument(survey, expression),
        _ => None,
    }
}

/// There a field may be a reference, which the assigned value could point elsewhere.
fn is_in_ref_struct(node: Node<'_>) -> bool {
    let owner = node.ancestors().find(|&it| is_type_declaration(it));
    owner.is_some_and(|it| it.child_of_kind("ref").is_some() || it.has_modifier("ref"))
}

fn has_no_receiver(survey: &Survey<'_>, function: Node<'_>) -> bool {
    let qualifier_is_inert = match function.kind() {
        "identifier" | "generic_name" => true,
        "member_access_expression" => function.field("expression").is_some_and(|qualifier| {
            qualifier.kind() == "this" || survey.symbol_kind(qualifier) == Some(SymbolKind::Type)
        }),
        _ => false,
    };
    qualifier_is_inert && survey.symbol_kind(function) == Some(SymbolKind::Method)
}

fn first_argument<'a>(survey: &Survey<'a>, node: Node<'a>) -> Option<Node<'a>> {
    // The arguments of an erased call are not evaluated at all.
    let call = survey.call(node).filter(|call| !call.erasable && !call.expanded)?;
    let value = plain_value(arguments(node).next()?)?;
    // An `in` parameter aliases a variable without a word at the call.
    let parameter = survey.parameter(call, *call.arguments.first()?);
    let by_value = parameter.is_some_and(|it| it.child_of_kind("modifier").is_none());
    let is_computed = matches!(value.kind(), "binary_expression" | "object_creation_expression");
    (by_value || is_computed || survey.constant(value).is_some()).then_some(value)
}

/// How to declare a local that converts, wherever the value stood, just as the value did.
fn local_type(survey: &Survey<'_>, value: Node<'_>) -> Option<String> {
    let natural = survey.natural_type(value).filter(|&name| name != "dynamic")?;
    let unconverted = survey.converted_type(value)? == natural;
    let converts_alike = match innermost(value).kind() {
        // These take their type from the context, and may do so even when they have one.
        "conditional_expression" | "switch_expression" => unconverted,
        "object_creation_expression" => true,
        // Other conversions may alias a variable, or spare an array or a string its allocation.
        "identifier"
        | "member_access_expression"
        | "element_access_expression"
        | "invocation_expression"
        | "array_creation_expression"
        | "binary_expression"
        | "cast_expression"
        | "prefix_unary_expression" => unconverted || survey.is_scalar(value),
        "postfix_unary_expression" => survey.is_scalar(value) && !value.text().ends_with('!'),
        kind => kind.ends_with("_literal"),
    };
    let modifier = match survey.constant(value) {
        // Its type may be a type parameter, which no constant can have.
        Some(Constant::Null) => return None,
        Some(_) => "const ",
        None => "",
    };
    converts_alike.then(|| format!("{modifier}{natural}"))
}

fn innermost(expression: Node<'_>) -> Node<'_> {
    let unwrap =
        |node: &Node<'_>| matches!(node.kind(), "parenthesized_expression" | "checked_expression");
    let layers = std::iter::successors(Some(expression), |node| {
        Some(*node).filter(unwrap).and_then(|it| it.child_after("("))
    });
    layers.last().unwrap_or(expression)
}
