//! Identifiers that survive formatting and unrelated edits. They hash a callable's signature and
//! a claim's tokens, and never a path, a position or a body.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodKind};
use sharpgate_csharp::syntax::Node;
use sharpgate_ir::Site;
use sharpgate_support::sha256_hex;

use crate::claim::Claimant;

pub struct Identity {
    pub callable: String,
    pub claims: Vec<String>,
}

/// One for each claimant. Only things that are spelled alike are told apart by their order.
pub(crate) fn identities(code: &Compilation, claimants: &[Claimant]) -> Vec<Identity> {
    let mut ranks: BTreeMap<String, u32> = BTreeMap::new();
    let mut unique = |prefix: &str, words: String| {
        let rank = ranks.entry(words.clone()).and_modify(|rank| *rank += 1).or_default();
        format!("{prefix}:{}", sha256_hex(format!("{words}\n{rank}")))
    };
    let identity = |claimant: &Claimant| {
        let callable = unique("spm1", describe(code, claimant));
        let claims = claimant.claims.iter().map(|claim| {
            let written = tokens(node_at(code, claim.site));
            unique("spc1", format!("{callable}\n{}\n{written}", claim.kind.name()))
        });
        Identity { claims: claims.collect(), callable }
    };
    claimants.iter().map(identity).collect()
}

fn describe(code: &Compilation, claimant: &Claimant) -> String {
    let name = node_at(code, claimant.site);
    // A lambda or a local function has no signature of its own, so what is around it counts.
    let around = name.ancestors().filter_map(|outer| {
        let parts = ["name", "type_parameters", "parameters"].map(|part| outer.field(part));
        parts[0].map(|_| parts.into_iter().flatten().map(tokens).collect::<String>())
    });
    match claimant.method {
        Some(method) => format!("{} {}", claimant.signature, distinctions(code, method)),
        None => format!("{} in {:?}", claimant.signature, Vec::from_iter(around)),
    }
}

/// What may be all that two members of one signature differ in. Types count as they are written,
/// since those that the binder does not model all look alike in a signature.
fn distinctions(code: &Compilation, method: MethodId) -> String {
    let symbol = &code[method];
    let arities = [&code[symbol.owner].type_parameters, &symbol.type_parameters].map(Vec::len);
    let header = code.node(symbol.name_token).parent().into_iter().flat_map(Node::children);
    let mut written = String::new();
    for part in header {
        let is_result = symbol.kind == MethodKind::Operator && part.field_name() == Some("type");
        match part.kind() {
            "parameter_list" | "bracketed_parameter_list" => written += &parameter_types(part),
            "explicit_interface_specifier" | "checked" => written += &tokens(part),
            _ if is_result => written += &tokens(part),
            _ => {}
        }
    }
    let accessor = symbol.declaration.map(|node| code.node(node));
    let keyword = accessor.filter(|it| it.kind() == "accessor_declaration");
    let keyword = keyword.and_then(|it| it.field("name")).map(Node::text);
    format!("{:?}", (symbol.is_static, arities, written, keyword))
}

/// With their modifiers, and without names, attributes and default values.
fn parameter_types(list: Node<'_>) -> String {
    let parameters = list.children_of_kind("parameter").flat_map(Node::children);
    let is_of_type = |it: &Node<'_>| it.field_name() == Some("type") || it.kind() == "modifier";
    // The parts of a `params` parameter are children of the list itself.
    parameters.chain(list.children()).filter(is_of_type).map(|it| tokens(it) + ",").collect()
}

/// The innermost node that holds the site.
fn node_at(code: &Compilation, site: Site) -> Node<'_> {
    let mut node = code.trees()[site.file].root();
    while let Some(child) = node.child_around(site.span) {
        node = child;
    }
    node
}

fn tokens(node: Node<'_>) -> String {
    let leaves = node.descendants().filter(|it| it.children().next().is_none());
    let spell = |leaf: Node<'_>| match leaf.kind() {
        "identifier" => format!("{} ", leaf.identifier()),
        _ => format!("{} ", leaf.text().replace("\r\n", "\n")),
    };
    leaves.map(spell).collect()
}
