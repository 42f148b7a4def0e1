//! `S;` becomes `if (true) { S; }`.
//!
//! The compiler knows that the condition is constant, so reachability and definite assignment stay
//! as they were. What changes is scope, and the guards here are about that.

use sharpgate_csharp::syntax::{Node, Span};

use super::edit::outermost;
use super::regions::Regions;
use super::statements::{ExpressionBody, after_prologue, is_statement};
use super::survey::Survey;
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct IfTrue;

impl Rewrite for IfTrue {
    fn key(&self) -> &'static str {
        "if-true"
    }

    fn needs(&self) -> &'static str {
        "statement after the contract prologue that can move into a block"
    }

    fn is_respelling(&self) -> bool {
        false
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let scoped_references = Regions::of_nodes(source.tree, depends_on_scope_depth);
        let mut sites = Vec::new();
        for node in survey.nodes().filter(|&node| !verbatim.covers(node)) {
            if let Some(body) = ExpressionBody::of(node) {
                sites.push(body.to_block(Site::at(node.span()), "{ if (true) {", " } }"));
            }
            let statements = after_prologue(node);
            let whole = whole_body(node, &statements, &scoped_references);
            let singles = statements.into_iter().filter(|&it| !declares_for_its_block(it));
            let singles = singles.map(Node::span).filter(|&span| Some(span) != whole);
            sites.extend(whole.into_iter().chain(singles).map(wrap));
        }
        sites.sort_by_key(|site| (site.span().start, std::cmp::Reverse(site.span().end)));
        outermost(sites.into_iter())
    }
}

fn wrap(span: Span) -> Site {
    Site::at(span).before(span, "if (true) { ").after(span, " }")
}

/// Everything in a function's body that follows the prologue.
fn whole_body(block: Node<'_>, rest: &[Node<'_>], scoped_references: &Regions) -> Option<Span> {
    let (first, last) = (rest.first()?, rest.last()?);
    let function = block.parent().filter(|&parent| is_function(parent))?;
    let has_prologue = block.named_children().next() != Some(*first);
    let visible_above = |statement: &Node<'_>| {
        matches!(statement.kind(), "local_function_statement" | "labeled_statement")
    };
    let hides_something = has_prologue && rest.iter().any(visible_above);
    (!hides_something && !scoped_references.overlap(function.span()))
        .then_some(Span { start: first.span().start, end: last.span().end })
}

fn is_function(node: Node<'_>) -> bool {
    node.kind().ends_with("_declaration")
        || matches!(
            node.kind(),
            "local_function_statement" | "lambda_expression" | "anonymous_method_expression"
        )
}

/// A parameter may be made to refer to a local of the outermost block, but not of an inner one.
fn depends_on_scope_depth(node: Node<'_>) -> bool {
    match node.kind() {
        "ref_expression" | "scoped_type" => true,
        "modifier" => node.text() == "scoped",
        // A `params` span is scoped without saying so.
        "params" => {
            let kind = node.parent().and_then(|list| list.child_after("params")).map(Node::kind);
            kind != Some("array_type")
        }
        _ => false,
    }
}

fn declares_for_its_block(statement: Node<'_>) -> bool {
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
