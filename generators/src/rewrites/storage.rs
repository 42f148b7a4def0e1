//! A local becomes a field, or a field a local. That is safe where it always holds one constant:
//! then neither its lifetime nor who shares it can matter.

use sharpgate_csharp::details::TypeKind;
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::const_local::is_portable_constant;
use super::form::{File, Form};
use super::layout::{between, erase, has_directive, is_one_line, with_documentation};
use super::names::FreshNames;
use super::renamable::{Renamable, renamable};
use super::statements::after_prologue;
use super::survey::{Survey, is_identifier, is_type_declaration};

/// `int limit = 3;` becomes `private static readonly int limitField = 3;`.
pub(super) const LOCAL_TO_FIELD: Form = Form {
    key: "local-to-field",
    needs: "local that only ever holds one constant",
    is_respelling: false,
    since: 200,
    find: |file| {
        let mut names = FreshNames::new(file.survey.tree);
        constants(file).filter_map(|local| to_field(&local, &mut names)).collect()
    },
};

/// `private const int Limit = 3;` moves into the one method that uses it.
pub(super) const FIELD_TO_LOCAL: Form = Form {
    key: "field-to-local",
    needs: "private field that only ever holds one constant, and that one method uses",
    is_respelling: false,
    since: 100,
    find: |file| constants(file).filter_map(|field| to_local(&file.survey, &field)).collect(),
};

/// A variable with a declaration of its own, which gives it its only value.
struct Fixed<'a> {
    /// The statement or the field.
    holder: Node<'a>,
    declaration: Node<'a>,
    name: Node<'a>,
    value: Node<'a>,
    spelled_type: &'a str,
    uses: Vec<Node<'a>>,
}

fn constants<'a>(file: &File<'a>) -> impl Iterator<Item = Fixed<'a>> {
    let symbols = renamable(&file.survey, file.standalone);
    symbols.into_iter().filter_map(|symbol| fixed(&file.survey, symbol))
}

fn fixed<'a>(survey: &Survey<'a>, symbol: Renamable<'a>) -> Option<Fixed<'a>> {
    let declaration =
        symbol.declaration.parent().filter(|it| it.kind() == "variable_declaration")?;
    let (name, value) = (symbol.declaration.field("name")?, symbol.declaration.child_after("=")?);
    let (holder, variable) = (declaration.parent()?, survey.variable(name.span())?);
    // It is never null.
    let spelled_type = variable.declared.spelling.as_deref()?.trim_end_matches('?');
    let uses: Vec<_> = symbol.mentions.into_iter().filter(|&it| it != name).collect();
    // A static lambda cannot use a local, and a reference to a local cannot be returned.
    let needs_its_storage = |&it: &Node<'_>| {
        survey.value(it).is_none_or(|value| value.aliased)
            || it.ancestors().any(Node::is_nested_function)
    };
    let is_fixed = !variable.reassigned
        && (matches!(variable.declared.kind, TypeKind::Integral | TypeKind::Real)
            || spelled_type == "string")
        && is_portable_constant(survey, value)
        && declaration.child_of_kind(",").is_none()
        && is_one_line(declaration.text())
        && !has_directive(holder.text())
        && (holder.has_modifier("const") || !uses.iter().any(needs_its_storage));
    is_fixed.then_some(Fixed { holder, declaration, name, value, spelled_type, uses })
}

fn to_field(local: &Fixed<'_>, names: &mut FreshNames) -> Option<Site> {
    let Fixed { holder, value, .. } = *local;
    let owner = holder.ancestors().find(|&it| is_type_declaration(it))?;
    // The new field is initialized first, unless another part of the type comes before.
    if holder.kind() != "local_declaration_statement"
        || !after_prologue(holder.parent()?).contains(&holder)
        || !matches!(owner.kind(), "class_declaration" | "struct_declaration")
        || owner.has_modifier("partial")
    {
        return None;
    }
    let name = names.take(&format!("{}Field", local.name.identifier()));
    let modifiers = if holder.has_modifier("const") { "const" } else { "static readonly" };
    let start = owner.field("body")?.child_of_kind("{")?.span().end;
    let (top, text) = (between(start, start), holder.tree().text());
    let site = Site::at(holder.span())
        .before(top, format!(" private {modifiers} {} {name} = ", local.spelled_type))
        .hoist(value.span(), top, "")
        .before(top, ";");
    let site = erase(site, text, between(holder.span().start, value.span().start));
    let site = erase(site, text, between(value.span().end, holder.span().end));
    Some(local.uses.iter().fold(site, |site, mention| site.replace(mention.span(), &name)))
}

fn to_local(survey: &Survey<'_>, field: &Fixed<'_>) -> Option<Site> {
    let Fixed { holder, declaration, .. } = *field;
    let members = holder.parent().filter(|_| holder.kind() == "field_declaration")?;
    let method = field.uses.first()?.ancestors().find(|it| it.parent() == Some(members))?;
    let statements = after_prologue(method.field("body")?);
    let scope = between(statements.first()?.span().start, statements.last()?.span().end);
    let is_const = holder.has_modifier("const");
    let is_private = holder
        .children_of_kind("modifier")
        .all(|it| matches!(it.text(), "private" | "const" | "static" | "readonly"));
    let is_always_set = match holder.has_modifier("static") {
        true => !members.children().take_while(|&it| it != holder).any(|it| runs_code(survey, it)),
        // A struct can be made without running any initializer.
        false => is_const || members.parent()?.kind() == "class_declaration",
    };
    let is_simple_use =
        |it: &Node<'_>| scope.contains(it.span()) && it.field_name() != Some("name");
    let is_movable = method.kind() == "method_declaration"
        && is_private
        && is_always_set
        && field.uses.iter().all(is_simple_use)
        && !clashes(survey, field, method);
    if !is_movable {
        return None;
    }
    let (whole, text) = (with_documentation(holder)?, holder.tree().text());
    let site = Site::at(holder.span())
        .before(scope, if is_const { "const " } else { "" })
        .hoist(declaration.span(), scope, "")
        .before(scope, "; ");
    let site = erase(site, text, between(whole.start, declaration.span().start));
    Some(erase(site, text, between(declaration.span().end, whole.end)))
}

/// Whether a static member's initializer could read a later field before that is set.
fn runs_code(survey: &Survey<'_>, member: Node<'_>) -> bool {
    let declarators = member.child_of_kind("variable_declaration").into_iter();
    let holders = declarators.flat_map(Node::children).chain([member]);
    let mut values = holders.filter_map(|it| it.child_after("="));
    member.has_modifier("static") && values.any(|value| survey.constant(value).is_none())
}

/// Whether the method has another use for the field's name, or hides a name in its declaration.
fn clashes(survey: &Survey<'_>, field: &Fixed<'_>, method: Node<'_>) -> bool {
    use SymbolKind::{Field, Namespace, Type};
    let names = field.declaration.descendants().filter(|&it| is_identifier(it));
    let needed: Vec<_> = names.map(Node::identifier).collect();
    let others = method.descendants().filter(|&it| is_identifier(it) && !field.uses.contains(&it));
    others.filter(|it| needed.contains(&it.identifier())).any(|other| {
        other.identifier() == field.name.identifier()
            || !matches!(survey.symbol_kind(other), Some(Field | Type | Namespace))
    })
}
