//! `return a + b;` becomes `int temporary = a + b; return temporary;`.
//!
//! Only what a statement evaluates first, and always, is hoisted. So side effects and exceptions
//! keep their order.

use sharpgate_csharp::Constant;
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::{Node, Span};

use super::names::{FreshNames, LINE_ENDS};
use super::statements::{ExpressionBody, after_prologue, is_clause_statement, is_statement};
use super::survey::{
    Survey, arguments, is_identifier, is_type_declaration, is_variable, plain_value,
};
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
            let mut name = None;
            let operands =
                std::iter::successors(place.value(&survey), |&outer| first_operand(&survey, outer));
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

/// Code before which a declaration can go.
enum Place<'a> {
    Listed(Node<'a>),
    /// The body of an `if` or a loop that has no braces yet.
    Embedded(Node<'a>),
    Body(ExpressionBody<'a>),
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

impl<'a> Place<'a> {
    fn start(&self) -> Node<'a> {
        match self {
            Self::Listed(statement) | Self::Embedded(statement) => *statement,
            Self::Body(body) => body.arrow,
        }
    }

    /// The outermost expression that is evaluated first and whose value is used.
    fn value(&self, survey: &Survey<'a>) -> Option<Node<'a>> {
        let statement = match self {
            Self::Listed(statement) | Self::Embedded(statement) => statement,
            Self::Body(body) if body.returns_value => return Some(body.expression),
            Self::Body(body) => return first_operand(survey, body.expression),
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

    fn can_precede(&self, value: Node<'_>, verbatim: &Verbatim) -> bool {
        let moved = Span { start: self.start().span().start, end: value.span().end };
        let text = value.tree().text();
        let passed = &text[moved.start as usize..value.span().start as usize];
        let lines_stay = !passed.contains(LINE_ENDS) && !value.text().contains(LINE_ENDS);
        let declared = first_declarator(self.start()).and_then(|it| it.field("name"));
        let is_declared = |name: Node<'_>| {
            is_identifier(name) && declared.is_some_and(|it| it.identifier() == name.identifier())
        };
        // Across lines, a directive could be passed, or a call be put on another line.
        (lines_stay || !(text[moved.range()].contains('#') || verbatim.knows_its_place(moved)))
            && !value.descendants().any(is_declared)
    }

    fn hoist(&self, value: Node<'_>, local_type: &str, name: &str) -> Site {
        let start = self.start().span();
        let opening = if matches!(self, Self::Listed(_)) { "" } else { "{ " };
        let site = Site::at(value.span())
            .before(start, format!("{opening}{local_type} {name} = "))
            .hoist(value.span(), start, name);
        match self {
            Self::Listed(_) => site.before(start, "; "),
            Self::Embedded(_) => site.before(start, "; ").after(start, " }"),
            Self::Body(body) => body.to_block(site, ";", " }"),
        }
    }
}

fn first_declarator(statement: Node<'_>) -> Option<Node<'_>> {
    statement.child_of_kind("variable_declaration")?.child_of_kind("variable_declarator")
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

/// After `a && Try(out x)` the compiler knows that `x` is assigned if the value is true. A local
/// would forget that.
fn informs_flow_analysis(survey: &Survey<'_>, value: Node<'_>) -> bool {
    let is_condition =
        survey.natural_type(value) == Some("bool") && survey.constant(value).is_none();
    value.descendants().any(|part| match part.kind() {
        "declaration_expression" | "is_pattern_expression" | "ref_expression" => true,
        "out" | "assignment_expression" | "throw_expression" => is_condition,
        // A local function may assign the variables that it captures.
        "invocation_expression" if is_condition && part != value => {
            let target = survey.call(part).map(|call| survey.declaration(&call.target));
            target.is_none_or(|it| it.is_some_and(|it| it.kind() == "local_function_statement"))
        }
        _ => {
            let is_operand = part.parent().is_some_and(|it| it.kind() != "argument");
            is_condition && is_operand && matches!(survey.constant(part), Some(Constant::Bool(_)))
        }
    })
}
