//! The members of a type change places, or are divided between two parts.

use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::layout::{between, is_one_line, with_documentation};
use super::names::is_listed;

/// `class C { A B }` becomes `class C { B A }`.
pub(super) const MEMBER_ORDER: Form = Form {
    key: "member-order",
    needs: "pair of adjacent members whose order cannot matter",
    is_respelling: true,
    since: 100,
    find: |file| neighbours(file).filter_map(|(owner, pair)| swap(file, owner, pair)).collect(),
};

/// `class C { A B }` becomes `partial class C { A } partial class C { B }`.
pub(super) const PARTIAL_SPLIT: Form = Form {
    key: "partial-split",
    needs: "type with two members",
    is_respelling: true,
    since: 200,
    find: |file| neighbours(file).filter_map(|(owner, pair)| split(owner, pair)).collect(),
};

/// Each type with each pair of its adjacent members.
fn neighbours<'a>(file: &File<'a>) -> impl Iterator<Item = (Node<'a>, [Node<'a>; 2])> {
    let owners = file.nodes().filter(|&node| keyword(node).is_some());
    let lists = owners.filter_map(|owner| Some((owner, owner.field("body")?.named_children())));
    lists.flat_map(|(owner, members)| {
        let pairs = members.clone().zip(members.skip(1)).map(<[_; 2]>::from);
        pairs.map(move |pair| (owner, pair))
    })
}

/// The first word of `class`, `record struct` and the like.
fn keyword(declaration: Node<'_>) -> Option<Node<'_>> {
    let kind = declaration.kind().strip_suffix("_declaration")?;
    declaration.child_of_kind(kind).filter(|_| is_listed("class struct record interface", kind))
}

/// Fields and properties have an order in initialization, in memory, and when printed.
fn is_data(member: Node<'_>) -> bool {
    matches!(
        member.kind(),
        "field_declaration" | "event_field_declaration" | "property_declaration"
    ) && !member.has_modifier("const")
}

fn swap(file: &File<'_>, owner: Node<'_>, pair: [Node<'_>; 2]) -> Option<Site> {
    let (first, second) = (with_documentation(pair[0])?, with_documentation(pair[1])?);
    let span = between(first.start, second.end);
    let has_attributes = |node: Node<'_>| node.child_of_kind("attribute_list").is_some();
    let initializes_module = |member: Node<'_>| {
        member.children_of_kind("attribute_list").any(|it| it.text().contains("ModuleInitializer"))
    };
    // The members of a COM interface are found by position.
    let order_matters = pair.into_iter().all(is_data)
        || pair.into_iter().all(initializes_module)
        || pair.iter().all(|member| member.has_modifier("partial"))
        || (owner.kind() == "interface_declaration" && has_attributes(owner));
    (!order_matters && file.can_shuffle(span) && file.text(first) != file.text(second))
        .then(|| Site::at(span).swap(first, second))
}

fn split(owner: Node<'_>, [last, next]: [Node<'_>; 2]) -> Option<Site> {
    let keyword = keyword(owner)?;
    let name = owner.child_of_kind("type_parameter_list").or(owner.field("name"))?;
    let title = &owner.tree().text()[between(keyword.span().start, name.span().end).range()];
    let mut later = owner.field("body")?.named_children().skip_while(|&it| it != next);
    // The language leaves the layout of a struct open once its fields are in two parts.
    let splits_layout = (owner.child_of_kind("struct").is_some()
        || owner.child_of_kind("attribute_list").is_some())
        && later.any(|it| is_data(it) && !it.has_modifier("static"));
    // The attributes of a type parameter would be applied twice.
    if splits_layout || title.contains('[') || !is_one_line(title) {
        return None;
    }
    let before_keyword = owner.children().take_while(|&it| it != keyword).map(Node::text);
    let repeated = before_keyword.filter(|word| is_listed("file static readonly ref unsafe", word));
    let modifiers: String = repeated.flat_map(|word| [word, " "]).collect();
    let site =
        Site::at(next.span()).after(last.span(), format!(" }} {modifiers}partial {title} {{"));
    Some(match owner.has_modifier("partial") {
        true => site,
        false => site.replace(keyword.span(), format!("partial {}", keyword.text())),
    })
}
