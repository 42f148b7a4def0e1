//! `Save(a);` becomes `void Local() { Save(a); } Local();`. So does a method's whole body.

use sharpgate_csharp::syntax::{Node, Span};

use super::Site;
use super::form::{File, Form};
use super::layout::{between, is_one_line};
use super::names::FreshNames;
use super::statements::{after_prologue, declares_for_its_block};
use super::survey::{Survey, is_identifier, is_variable};

pub(super) const LOCAL_FUNCTION: Form = Form {
    key: "local-function",
    needs: "method body or call that uses only what a local function can capture",
    is_respelling: false,
    since: 700,
    find,
};

fn find(file: &File<'_>) -> Vec<Site> {
    let mut names = FreshNames::new(file.survey.tree);
    let mut sites = Vec::new();
    for method in file.nodes_of_kind("method_declaration").filter(|&it| can_capture_this(it)) {
        sites.extend(whole_body(&file.survey, method, &mut names));
        let lists = method.descendants().filter(|&it| !file.verbatim.covers(it));
        for call in lists.flat_map(after_prologue).filter(|&it| is_free_call(&file.survey, it)) {
            let (span, name) = (call.span(), names.take("Local"));
            let site = Site::at(span).before(span, format!("void {name}() {{ "));
            sites.push(site.after(span, format!(" }} {name}();")));
        }
    }
    sites
}

/// In a struct, `this` is a reference, which no local function may keep.
fn can_capture_this(method: Node<'_>) -> bool {
    method.ancestors().nth(1).is_some_and(|owner| match owner.kind() {
        "class_declaration" | "record_declaration" | "struct_declaration" => {
            owner.child_of_kind("struct").is_none() || method.has_modifier("static")
        }
        _ => false,
    })
}

fn whole_body(survey: &Survey<'_>, method: Node<'_>, names: &mut FreshNames) -> Option<Site> {
    let (body, result) = (method.field("body")?, method.field("returns")?);
    let statements = after_prologue(body);
    let span = between(statements.first()?.span().start, statements.last()?.span().end);
    let is_plain = body.named_children().next() == statements.first().copied()
        && !method.has_modifier("async")
        && result.kind() != "ref_type"
        && is_one_line(result.text())
        && !method.field("parameters")?.descendants().any(|it| it.text() == "out")
        && !body.descendants().any(|it| it.kind() == "yield_statement");
    if !is_plain || !captures_freely(survey, body, span) {
        return None;
    }
    let (name, result) = (names.take("Local"), result.text());
    let keyword = if result == "void" { "" } else { "return " };
    let opening = format!("{keyword}{name}(); {result} {name}() {{ ");
    // It is the larger site, so that it encloses that of its only statement.
    Some(Site::at(body.span()).before(span, opening).after(span, " }"))
}

fn is_free_call(survey: &Survey<'_>, statement: Node<'_>) -> bool {
    statement.kind() == "expression_statement"
        && statement.child_of_kind("invocation_expression").is_some()
        && !declares_for_its_block(statement)
        && !statement.descendants().any(|it| it.kind() == "await_expression")
        && captures_freely(survey, statement, statement.span())
}

/// Whether each variable that `code` uses is declared inside `span`, or can be captured.
fn captures_freely(survey: &Survey<'_>, code: Node<'_>, span: Span) -> bool {
    let is_label = |name: Node<'_>| {
        name.field_name() == Some("name") && name.parent().is_some_and(|it| it.kind() == "argument")
    };
    code.descendants().filter(|&it| is_identifier(it) && !is_label(it)).all(|name| {
        match survey.symbol(name).filter(|symbol| is_variable(symbol)) {
            Some(symbol) => symbol.declaration.is_some_and(|at| {
                span.contains(at.name) || survey.variable(at.name).is_some_and(|it| it.capturable)
            }),
            None => name.text() != "__arglist",
        }
    })
}
