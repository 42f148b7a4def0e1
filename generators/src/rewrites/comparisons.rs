//! `n >= 0` becomes `0 <= n`, or `n is >= 0`.

use sharpgate_csharp::details::Mark;
use sharpgate_csharp::syntax::{Node, Span};

use super::Site;
use super::form::{File, Form};
use super::names::is_listed;
use super::order::commute;
use super::precedence::{binds_tighter, may_become_generic, operator};

pub(super) const SWAPPED_OPERANDS: Form = Form {
    key: "swapped-operands",
    needs: "built-in symmetric operator whose operands can be evaluated in either order",
    is_respelling: true,
    since: 100,
    find: |file| marked(file, Mark::Symmetric).filter_map(|node| swap(file, node)).collect(),
};

pub(super) const IS_PATTERN: Form = Form {
    key: "is-pattern",
    needs: "built-in comparison with a constant",
    is_respelling: true,
    since: 700,
    find: |file| marked(file, Mark::PatternTest).filter_map(|it| to_pattern(file, it)).collect(),
};

fn marked<'a>(file: &File<'a>, mark: Mark) -> impl Iterator<Item = Node<'a>> {
    file.nodes_of_kind("binary_expression").filter(move |&it| file.survey.is_marked(it, mark))
}

fn swap(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let (left, token, right) = (node.field("left")?, node.field("operator")?, node.field("right")?);
    if left.text() == right.text()
        || !file.can_shuffle(node.span())
        || may_become_generic(node)
        || !commute(&file.survey, left, right)
    {
        return None;
    }
    let mirrored = match token.kind() {
        "<" => ">",
        ">" => "<",
        "<=" => ">=",
        ">=" => "<=",
        same => same,
    };
    // `+a+b` must not become `b++a`.
    let pad = |gap: Span| if gap.start == gap.end { " " } else { "" };
    let before = pad(Span { start: left.span().end, end: token.span().start });
    let after = pad(Span { start: token.span().end, end: right.span().start });
    let site = Site::at(node.span()).replace(token.span(), [before, mirrored, after].concat());
    Some([(left, right), (right, left)].into_iter().fold(site, |site, (slot, operand)| {
        let site = site.put(slot.span(), operand.span());
        match binds_tighter(operand, mirrored) {
            true => site,
            false => site.before(slot.span(), "(").after(slot.span(), ")"),
        }
    }))
}

fn to_pattern(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let (left, token, right) = (node.field("left")?, node.field("operator")?, node.field("right")?);
    let is_literal = |it: Node<'_>| it.kind().ends_with("_literal");
    let is_pattern = match right.kind() {
        "identifier" => !is_listed("_ var not and or when", right.text()),
        "member_access_expression" => true,
        "prefix_unary_expression" => right.child_after("-").is_some_and(is_literal),
        _ => is_literal(right),
    };
    let ends_clearly = operator(node.parent()?).is_none_or(|it| is_listed("&& || = |= &=", it))
        && !node.ancestors().any(|it| it.kind() == "when_clause");
    let (keywords, since) = match token.kind() {
        "==" => ("is".to_owned(), 700),
        "!=" => ("is not".to_owned(), 900),
        relation => (format!("is {relation}"), 900),
    };
    (is_pattern && ends_clearly && binds_tighter(left, "is") && file.survey.has_version(since))
        .then(|| Site::at(node.span()).replace(token.span(), keywords))
}
