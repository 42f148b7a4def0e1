//! Drops in one step every declaration that the anchors do not lead to by name. It is a guess,
//! which the compiler then judges, and it saves hundreds of attempts on a project.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::Node;

use super::Round;
use super::cuts::{self, Cut};

/// The compiler looks these up by itself.
const IMPLIED: [&str; 12] = [
    "Main",
    "Add",
    "Dispose",
    "Deconstruct",
    "GetEnumerator",
    "MoveNext",
    "Current",
    "GetAwaiter",
    "GetResult",
    "IsCompleted",
    "Equals",
    "IsExternalInit",
];

struct Declaration<'t> {
    file: usize,
    node: Node<'t>,
    /// The position of the type that holds it.
    owner: Option<usize>,
    /// It is needed once one of these is mentioned. Without any, it is needed with its owner.
    names: Vec<&'t str>,
    is_kept: bool,
}

/// If `cautious`, a type with bases keeps its public members, which may implement a library's interface.
pub(super) fn cuts(round: &Round, cautious: bool) -> Vec<Cut> {
    let mut all = Vec::new();
    let mut mentioned = BTreeSet::from(IMPLIED);
    for (file, tree) in &round.trees {
        collect(*file, tree.root(), None, cautious, &mut all);
    }
    loop {
        let is_needed = |it: &Declaration| {
            let is_named = it.names.is_empty() || it.names.iter().any(|it| mentioned.contains(it));
            round.holds_anchor(it.file, it.node.span())
                || (is_named && it.owner.is_none_or(|owner| all[owner].is_kept))
        };
        let fresh =
            Vec::from_iter((0..all.len()).filter(|&at| !all[at].is_kept && is_needed(&all[at])));
        if fresh.is_empty() {
            break;
        }
        for at in fresh {
            all[at].is_kept = true;
            mention(all[at].node, &mut mentioned);
        }
    }
    let mut namespaces = BTreeSet::new();
    let mut cuts = Vec::new();
    let is_used = |file| all.iter().any(|it| it.file == file && it.is_kept);
    let (used, unused): (Vec<_>, Vec<_>) = round.trees.iter().partition(|(file, _)| is_used(*file));
    for (file, tree) in used.into_iter().chain(unused) {
        // A `using` elsewhere needs its namespace to exist, even if it is empty.
        let declared = tree.root().children().filter(|it| is_namespace(*it));
        let names = declared.filter_map(|it| it.field("name")).map(Node::text);
        let is_first = names.filter(|name| namespaces.insert(*name)).count() > 0;
        if is_used(*file) || is_first || tree.text().contains("global using") {
            let is_outermost = |it: &Declaration| it.owner.is_none_or(|owner| all[owner].is_kept);
            let dropped =
                all.iter().filter(|it| it.file == *file && !it.is_kept && is_outermost(it));
            cuts.extend(dropped.map(|it| cuts::of_piece(*file, it.node)));
        } else {
            cuts.push(cuts::of_piece(*file, tree.root()));
        }
    }
    cuts
}

fn is_namespace(node: Node) -> bool {
    node.kind().ends_with("namespace_declaration")
}

fn collect<'t>(
    file: usize,
    list: Node<'t>,
    owner: Option<usize>,
    cautious: bool,
    all: &mut Vec<Declaration<'t>>,
) {
    let has_bases = list.parent().is_some_and(|it| it.child_of_kind("base_list").is_some());
    let is_declaration =
        |it: &Node| it.kind().ends_with("_declaration") || it.kind() == "global_statement";
    for node in list.named_children().filter(is_declaration) {
        let body = node.child_of_kind("declaration_list");
        let inner = if is_namespace(node) { owner } else { Some(all.len()) };
        if !is_namespace(node) {
            let may_implement = node.has_modifier("override")
                || node.has_modifier("abstract") && owner.is_some()
                || node.child_of_kind("explicit_interface_specifier").is_some() && cautious
                || node.has_modifier("public") && has_bases && cautious;
            let names = if may_implement { Vec::new() } else { names_of(node) };
            all.push(Declaration { file, node, owner, names, is_kept: false });
        }
        body.into_iter().for_each(|body| collect(file, body, inner, cautious, all));
    }
}

fn names_of(node: Node<'_>) -> Vec<&str> {
    let variables = node.child_of_kind("variable_declaration").into_iter().flat_map(Node::children);
    // A class is reached through its extension methods without being named.
    let members = node.child_of_kind("declaration_list").into_iter().flat_map(Node::children);
    let extensions = members.filter(|member| {
        member.field("parameters").is_some_and(|list| list.text().starts_with("(this "))
    });
    let names =
        [node].into_iter().chain(variables).chain(extensions).filter_map(|it| it.field("name"));
    names.map(Node::text).flat_map(|name| [name, name.trim_end_matches("Attribute")]).collect()
}

/// The members of a type speak for themselves.
fn mention<'t>(node: Node<'t>, mentioned: &mut BTreeSet<&'t str>) {
    let own = node.children().filter(|child| child.kind() != "declaration_list");
    let names = own.flat_map(Node::descendants).filter(|it| it.kind() == "identifier");
    mentioned.extend(names.map(Node::text));
}
