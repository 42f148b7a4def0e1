//! `if (a != null) a.Close();` becomes `a?.Close();`, and `a != null ? a.Name : null` becomes
//! `a?.Name`.

use sharpgate_csharp::details::{Conversion, Effect, Mark, TypeKind};
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::layout::{between, erase, has_directive};
use super::precedence::{operator, without_parentheses};
use super::statements::declares_for_its_block;
use super::survey::Survey;

pub(super) const CONDITIONAL_ACCESS: Form = Form {
    key: "conditional-access",
    needs: "null check that guards one use of a variable",
    is_respelling: false,
    since: 600,
    find: |file| {
        let sites = file.nodes().filter_map(|node| match node.kind() {
            "if_statement" => from_statement(file, node),
            "conditional_expression" => from_expression(file, node),
            _ => None,
        });
        sites.collect()
    },
};

fn from_statement(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let (tested, true) = null_test(&file.survey, node.field("condition")?)? else { return None };
    let body = node.field("consequence").filter(|_| node.field("alternative").is_none())?;
    let statement = match body.children().collect::<Vec<_>>()[..] {
        [_, only, _] if body.kind() == "block" => only,
        _ => body,
    };
    let call = statement.children().next().filter(|it| it.kind() == "invocation_expression")?;
    if statement.kind() != "expression_statement" || declares_for_its_block(statement) {
        return None;
    }
    shorten(file, node, statement, chain_start(file, call, tested)?)
}

fn from_expression(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let survey = &file.survey;
    let (tested, is_present) = null_test(survey, node.field("condition")?)?;
    let (then, otherwise) = (node.field("consequence")?, node.field("alternative")?);
    let (chain, absent) = if is_present { (then, otherwise) } else { (otherwise, then) };
    // In a tuple, `a?.Name` would also name the element.
    let is_alike = absent.kind() == "null_literal"
        && survey.type_kind(chain) == Some(TypeKind::Reference)
        && survey.value(node)?.conversion != Conversion::OfForm
        && node.ancestors().nth(1)?.kind() != "tuple_expression";
    shorten(file, node, chain, chain_start(file, chain, tested).filter(|_| is_alike)?)
}

/// The variable that a condition compares with null, and whether it holds when that is not null.
fn null_test<'a>(survey: &Survey<'a>, condition: Node<'a>) -> Option<(Node<'a>, bool)> {
    let test = without_parentheses(condition);
    let (tested, is_present) = match test.kind() {
        "binary_expression" if survey.is_marked(test, Mark::NullTest) => {
            (test.field("left")?, operator(test)? == "!=")
        }
        "is_pattern_expression" => match test.field("pattern")?.text() {
            pattern @ ("null" | "not null") => (test.field("expression")?, pattern != "null"),
            _ => return None,
        },
        _ => return None,
    };
    // A property may give another value the second time.
    let is_variable = survey.value(tested)?.effect != Effect::Any
        || (tested.kind() == "identifier" && survey.symbol_kind(tested) == Some(SymbolKind::Field));
    (is_variable && survey.type_kind(tested)? == TypeKind::Reference)
        .then_some((tested, is_present))
}

/// The mention of `tested` that a chain of accesses and calls starts with.
fn chain_start<'a>(file: &File<'a>, chain: Node<'a>, tested: Node<'a>) -> Option<Node<'a>> {
    let mut links = std::iter::successors(Some(chain), |link| match link.kind() {
        "invocation_expression" => link.field("function"),
        "member_access_expression" | "element_access_expression" => link.field("expression"),
        _ => None,
    });
    let start = links.find(|link| link.text() == tested.text()).filter(|&it| it != chain)?;
    // In `Color.Red` the name may be a type's, though a variable has it too.
    (file.survey.value(start).is_some() && !file.verbatim.covers(start)).then_some(start)
}

/// Erases all of `whole` but `kept`, and makes the access after `start` conditional.
fn shorten(file: &File<'_>, whole: Node<'_>, kept: Node<'_>, start: Node<'_>) -> Option<Site> {
    let (span, text) = (whole.span(), whole.tree().text());
    let is_delegate = start.parent()?.kind() == "invocation_expression";
    let site = Site::at(span).after(start.span(), if is_delegate { "?.Invoke" } else { "?" });
    let site = erase(site, text, between(span.start, kept.span().start));
    (!has_directive(file.text(span))).then(|| erase(site, text, between(kept.span().end, span.end)))
}
