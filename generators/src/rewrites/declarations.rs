//! The ways to declare a local and to create an object, with a type or without.

use sharpgate_csharp::details::{Mark, TypeKind};
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::layout::is_one_line;
use super::statements::after_prologue;
use super::survey::is_identifier;

/// `var n = 1;` becomes `int n; n = 1;`.
pub(super) const SPLIT_DECLARATION: Form = Form {
    key: "split-declaration",
    needs: "local with an initializer that could be assigned instead",
    is_respelling: false,
    since: 200,
    find: |file| file.nodes().flat_map(after_prologue).filter_map(|it| split(file, it)).collect(),
};

/// `int n = 1;` becomes `var n = 1;`.
pub(super) const VAR: Form = Form {
    key: "var",
    needs: "local of just the type of its value",
    is_respelling: true,
    since: 300,
    find: |file| file.nodes().filter_map(|node| infer(file, node)).collect(),
};

/// `var n = 1;` becomes `int n = 1;`.
pub(super) const EXPLICIT_TYPE: Form = Form {
    key: "explicit-type",
    needs: "`var` for a type that can be written",
    is_respelling: true,
    since: 300,
    find: |file| file.nodes_of_kind("implicit_type").filter_map(|it| spell(file, it)).collect(),
};

/// `Order order = new Order(1);` becomes `Order order = new(1);`.
pub(super) const TARGET_TYPED_NEW: Form = Form {
    key: "target-typed-new",
    needs: "`new` whose context gives its type",
    is_respelling: true,
    since: 900,
    find: |file| creations(file, "object_creation_expression").filter_map(drop_type).collect(),
};

/// `Order order = new(1);` becomes `Order order = new global::Shop.Order(1);`.
pub(super) const EXPLICIT_NEW: Form = Form {
    key: "explicit-new",
    needs: "`new(...)` of a type that can be written",
    is_respelling: true,
    since: 900,
    find: |file| {
        let sites = creations(file, "implicit_object_creation_expression").filter_map(|node| {
            let spelled = file.survey.spelled_type(node)?.trim_end_matches('?');
            let keyword = node.child_of_kind("new")?.span();
            Some(Site::at(node.span()).after(keyword, format!(" {spelled}")))
        });
        sites.collect()
    },
};

fn split(file: &File<'_>, statement: Node<'_>) -> Option<Site> {
    // Anything before the type is `const` or `using`.
    let declaration =
        statement.children().next().filter(|it| it.kind() == "variable_declaration")?;
    let declarator = declaration.children().next_back()?;
    let (name, written) = (declarator.field("name")?, declaration.field("type")?);
    let value = declarator.child_after("=")?;
    let declared = &file.survey.variable(name.span())?.declared;
    // The initializer of a span decides how far it may escape.
    if statement.kind() != "local_declaration_statement"
        || declared.kind == TypeKind::Restricted
        || matches!(value.kind(), "initializer_expression" | "ref_expression")
    {
        return None;
    }
    let site = Site::at(statement.span()).after(name.span(), format!("; {}", name.text()));
    Some(match written.kind() {
        "implicit_type" => site.replace(written.span(), declared.spelling.as_ref()?),
        _ => site,
    })
}

/// The one name that a declaration of locals declares.
fn declared_name(declaration: Node<'_>) -> Option<Node<'_>> {
    match declaration.kind() {
        "variable_declaration" if declaration.child_of_kind(",").is_none() => {
            declaration.child_of_kind("variable_declarator")?.field("name")
        }
        "foreach_statement" => declaration.field("left"),
        "declaration_expression" => declaration.field("name"),
        _ => None,
    }
}

fn infer(file: &File<'_>, declaration: Node<'_>) -> Option<Site> {
    let name = declared_name(declaration)?;
    let written = declaration.field("type").filter(|it| is_one_line(it.text()))?;
    let owner = declaration.parent()?;
    let is_mentioned = |it: Node<'_>| it != name && it.identifier() == name.identifier();
    let mentions_itself = declaration.kind() == "variable_declaration"
        && declaration.descendants().filter(|&it| is_identifier(it)).any(is_mentioned);
    let is_free = file.survey.variable(name.span())?.inferable
        && !matches!(written.kind(), "implicit_type" | "ref_type" | "scoped_type")
        && !owner.has_modifier("const")
        && owner.kind() != "fixed_statement"
        && !mentions_itself;
    is_free.then(|| Site::at(written.span()).replace(written.span(), "var"))
}

fn spell(file: &File<'_>, keyword: Node<'_>) -> Option<Site> {
    let name = declared_name(keyword.parent()?)?;
    let spelled = file.survey.variable(name.span())?.declared.spelling.as_ref()?;
    Some(Site::at(keyword.span()).replace(keyword.span(), spelled))
}

fn creations<'a>(file: &File<'a>, kind: &'static str) -> impl Iterator<Item = Node<'a>> {
    file.nodes_of_kind(kind).filter(|&node| file.survey.is_marked(node, Mark::TargetTyped))
}

fn drop_type(creation: Node<'_>) -> Option<Site> {
    let written = creation.field("type").filter(|it| is_one_line(it.text()))?;
    let arguments = if creation.field("arguments").is_some() { "" } else { "()" };
    Some(Site::at(creation.span()).replace(written.span(), arguments))
}
