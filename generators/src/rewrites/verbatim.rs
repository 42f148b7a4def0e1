//! Finds the code whose spelling or position the program itself may see.
//!
//! The compiler fills an omitted `[Caller...]` parameter with an argument's text, the line or the
//! member's name. An expression tree records names and shapes. A call that the facts do not
//! explain is taken to do all of that. A compiler's details say exactly which code is seen.

use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::{Node, Span};

use super::regions::Regions;
use super::survey::{Survey, is_call, is_nameof};

pub(super) struct Verbatim {
    /// Text that must stay exactly as it is.
    text: Regions,
    /// Calls that may learn their line and the name of the member they are in.
    curious_calls: Regions,
}

impl Verbatim {
    pub(super) fn new(survey: &Survey<'_>) -> Self {
        if let Some(details) = survey.details {
            // A query's keywords are names elsewhere, so new text before one may parse otherwise.
            let queries = survey.nodes().filter(|node| node.kind() == "query_expression");
            let text = details.verbatim.iter().copied().chain(queries.map(Node::span));
            let calls = details.curious_calls.iter().copied();
            return Self { text: Regions::new(text), curious_calls: Regions::new(calls) };
        }
        let mut text = Vec::new();
        let mut calls = Vec::new();
        for node in survey.nodes() {
            if may_pass_caller_information(survey, node) {
                calls.push(node.span());
                text.extend(operands(survey, node).into_iter().map(Node::span));
            } else if may_be_expression_tree(survey, node) {
                text.push(node.span());
            }
        }
        Self { text: Regions::new(text), curious_calls: Regions::new(calls) }
    }

    pub(super) fn covers(&self, node: Node<'_>) -> bool {
        self.text.cover(node)
    }

    /// Whether code in `span` may see its own line or member name.
    pub(super) fn knows_its_place(&self, span: Span) -> bool {
        self.curious_calls.overlap(span)
    }
}

fn may_pass_caller_information(survey: &Survey<'_>, node: Node<'_>) -> bool {
    let parent = node.parent();
    match node.kind() {
        "attribute" => !node.field("name").is_some_and(|name| survey.is_contract_api(name)),
        "element_access_expression" => {
            let indexed = node.field("expression").and_then(|it| survey.natural_type(it));
            !indexed.is_some_and(|name| name == "string" || name.ends_with([']', '*']))
        }
        "element_binding_expression" | "query_expression" => true,
        // The holes may be arguments of a handler's methods.
        "interpolated_string_expression" => survey.converted_type(node) != Some("string"),
        // The elements of a collection initializer are arguments of `Add`.
        "initializer_expression" => {
            parent.is_some_and(|it| {
                it.kind().ends_with("object_creation_expression")
                    || it.kind() == "assignment_expression"
            }) && node.named_children().any(|it| it.kind() != "assignment_expression")
        }
        "collection_expression" => !survey.converted_type(node).is_some_and(|it| it.ends_with(']')),
        "argument_list" => parent.is_some_and(|it| it.kind() == "base_list"),
        _ => is_call(node) && !is_nameof(node) && !supplies_every_argument(survey, node),
    }
}

/// An omitted parameter is harmless where we can see that it has no attribute.
fn supplies_every_argument(survey: &Survey<'_>, node: Node<'_>) -> bool {
    survey.call(node).is_some_and(|call| {
        let fixed = call.parameters.len().saturating_sub(usize::from(call.expanded));
        (0..fixed).filter(|position| !call.arguments.contains(position)).all(|position| {
            let parameter = survey.parameter(call, position);
            parameter.is_some_and(|it| it.child_of_kind("attribute_list").is_none())
        })
    })
}

/// The parts of a call whose text the callee could be given.
fn operands<'a>(survey: &Survey<'a>, call: Node<'a>) -> Vec<Node<'a>> {
    if !is_call(call) && !matches!(call.kind(), "attribute" | "element_access_expression") {
        return vec![call];
    }
    // After `a?`, the text of the receiver starts outside the call.
    let continues_chain = |node: &Node<'_>| node.text().starts_with(['.', '[']);
    if continues_chain(&call) {
        return call.ancestors().find(|it| !continues_chain(it)).into_iter().collect();
    }
    let mut operands: Vec<_> =
        call.children().filter(|child| child.kind().ends_with("argument_list")).collect();
    // The receiver of an extension method is an argument too.
    let receiver = call.field("function").and_then(|function| match function.kind() {
        "member_access_expression" => function.field("expression"),
        _ => None,
    });
    operands.extend(receiver.filter(|&it| survey.symbol_kind(it) != Some(SymbolKind::Type)));
    operands
}

fn may_be_expression_tree(survey: &Survey<'_>, node: Node<'_>) -> bool {
    node.kind() == "lambda_expression"
        && node.field("body").is_some_and(|body| body.kind() != "block")
        && survey.converted_type(node).is_none_or(|name| name.contains("System.Linq.Expressions."))
}
