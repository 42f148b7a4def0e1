//! `S;` becomes `if (true) { S; }`, or just `{ S; }`.
//!
//! The compiler knows that the condition is constant, so reachability and definite assignment stay
//! as they were. What changes is scope, and the guards here are about that.

use sharpgate_csharp::syntax::{Node, Span};

use super::edit::outermost;
use super::form::Form;
use super::regions::Regions;
use super::statements::{ExpressionBody, after_prologue, declares_for_its_block, span_assignments};
use super::survey::Survey;
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) const NESTED_BLOCK: Form = Form {
    key: "nested-block",
    needs: "statement after the contract prologue that can move into a block",
    is_respelling: false,
    since: 100,
    find: |file| blocks(&file.survey, &file.verbatim, "{"),
};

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
        let sites = blocks(&survey, &Verbatim::new(&survey), "if (true) {");
        if survey.details.is_some() { sites } else { outermost(sites.into_iter()) }
    }
}

/// Outer ones first.
fn blocks(survey: &Survey<'_>, verbatim: &Verbatim, opening: &str) -> Vec<Site> {
    let scoped_references = Regions::of_nodes(survey.tree, depends_on_scope_depth);
    let lending = span_assignments(survey);
    let wrap = |span| Site::at(span).before(span, format!("{opening} ")).after(span, " }");
    let mut sites = Vec::new();
    for node in survey.nodes().filter(|&node| !verbatim.covers(node)) {
        if let Some(body) = ExpressionBody::of(node) {
            sites.push(body.to_block(Site::at(node.span()), &format!("{{ {opening}"), " } }"));
        }
        let statements = after_prologue(node);
        let whole = whole_body(node, &statements, &scoped_references);
        let singles = statements.into_iter().filter(|&it| !declares_for_its_block(it));
        let singles = singles.map(Node::span).filter(|&span| Some(span) != whole);
        sites.extend(whole.into_iter().chain(singles).filter(|&it| !lending.overlap(it)).map(wrap));
    }
    sites.sort_by_key(|site| (site.span().start, std::cmp::Reverse(site.span().end)));
    sites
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
    node.kind().ends_with("_declaration") || node.is_nested_function()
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
