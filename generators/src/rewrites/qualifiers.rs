//! What stands before a name: `global::`, `this.`, or the class of an extension method.

use sharpgate_csharp::details::Mark;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::layout::{between, is_one_line};
use super::names::is_contextual_keyword;
use super::operands::continues_a_chain;
use super::precedence::may_become_generic;
use super::survey::{arguments, last_identifier};

/// `Console.Beep()` becomes `global::System.Console.Beep()`.
pub(super) const GLOBAL_QUALIFIED: Form = Form {
    key: "global-qualified",
    needs: "unqualified name of a type or namespace",
    is_respelling: true,
    since: 200,
    find: |file| {
        let sites = simple_names(file).filter_map(|name| {
            let qualifier = file.survey.details?.qualifiers.get(&name.span())?;
            (!is_in_a_hole(name)).then(|| Site::at(name.span()).before(name.span(), qualifier))
        });
        sites.collect()
    },
};

/// `count` becomes `this.count`.
pub(super) const ADD_THIS: Form = Form {
    key: "add-this",
    needs: "instance member that is named without `this.`",
    is_respelling: true,
    since: 100,
    find: |file| {
        let members =
            simple_names(file).filter(|&it| file.survey.is_marked(it, Mark::ImplicitThis));
        members.map(Node::span).map(|it| Site::at(it).before(it, "this.")).collect()
    },
};

/// `this.count` becomes `count`.
pub(super) const DROP_THIS: Form = Form {
    key: "drop-this",
    needs: "`this.` before a name that nothing hides",
    is_respelling: true,
    since: 100,
    find: |file| {
        let accesses = file.nodes_of_kind("member_access_expression");
        let redundant = accesses.filter(|&it| file.survey.is_marked(it, Mark::RedundantThis));
        redundant.filter_map(unqualify).collect()
    },
};

/// `items.Take(2)` becomes `global::System.Linq.Enumerable.Take(items, 2)`.
pub(super) const STATIC_EXTENSION_CALL: Form = Form {
    key: "static-extension-call",
    needs: "call of an extension method",
    is_respelling: true,
    since: 300,
    find: |file| {
        file.nodes_of_kind("invocation_expression").filter_map(|it| to_static(file, it)).collect()
    },
};

fn simple_names<'a>(file: &File<'a>) -> impl Iterator<Item = Node<'a>> {
    file.nodes().filter(|node| matches!(node.kind(), "identifier" | "generic_name"))
}

/// There a colon starts the format.
fn is_in_a_hole(node: Node<'_>) -> bool {
    let mut around = node.ancestors().take_while(|it| it.kind() != "argument_list");
    around.any(|it| it.kind() == "interpolation")
}

/// Leaves `b` of `a.b`, unless it would then read as a keyword, a cast or a generic name.
pub(super) fn unqualify(access: Node<'_>) -> Option<Site> {
    let (name, parent) = (access.field("name")?, access.parent()?);
    let word = last_identifier(name)?.text();
    let qualifier = between(access.span().start, name.span().start);
    let is_clear = !is_contextual_keyword(word)
        && word != "from"
        && parent.kind() != "parenthesized_expression"
        && !may_become_generic(parent)
        && is_one_line(&access.tree().text()[qualifier.range()]);
    is_clear.then(|| Site::at(access.span()).replace(qualifier, ""))
}

fn to_static(file: &File<'_>, call: Node<'_>) -> Option<Site> {
    let extension = file.survey.details?.extensions.get(&call.span())?;
    let (access, list) = (call.field("function")?, call.field("arguments")?);
    let name = access.field("name").filter(|it| is_one_line(it.text()))?;
    // A call's line is that of its name.
    if continues_a_chain(call) || is_in_a_hole(call) || !file.can_shuffle(call.span()) {
        return None;
    }
    let opening = if extension.by_reference { "(ref " } else { "(" };
    let separator = if arguments(call).next().is_some() { ", " } else { "" };
    let site = Site::at(call.span())
        .before(call.span(), format!("{}.", extension.class))
        .hoist(name.span(), call.span(), "")
        .before(call.span(), opening);
    let site = site.replace(access.child_of_kind(".")?.span(), "");
    Some(site.replace(list.child_of_kind("(")?.span(), separator))
}
