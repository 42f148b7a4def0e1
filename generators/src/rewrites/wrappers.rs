//! `s` becomes `(string)s`, `s!` or `unchecked(s)`.

use sharpgate_csharp::details::{Conversion, TypeKind};
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::hoisting::informs_flow_analysis;
use super::operands::{is_copied, is_receiver, operands};
use super::precedence::is_primary;
use super::regions::Regions;

pub(super) const IDENTITY_CAST: Form = Form {
    key: "identity-cast",
    needs: "value whose type can be written",
    is_respelling: false,
    since: 200,
    find: |file| values(file).filter_map(|value| cast(file, value)).collect(),
};

pub(super) const NULL_FORGIVING: Form = Form {
    key: "null-forgiving",
    needs: "value of a type that has null",
    is_respelling: true,
    since: 800,
    find: |file| values(file).filter_map(|value| forgive(file, value)).collect(),
};

pub(super) const UNCHECKED: Form = Form {
    key: "unchecked",
    needs: "value whose arithmetic is unchecked already",
    is_respelling: true,
    since: 100,
    find: |file| {
        let checked = file.survey.checked_code();
        let has_no_arithmetic = |it: Node<'_>| it.children().next().is_none();
        // A fixed-size buffer must be named as it is.
        let is_pointer =
            |it: Node<'_>| file.survey.natural_type(it).is_some_and(|name| name.ends_with('*'));
        let free = values(file)
            .filter(|&it| (!checked.cover(it) || has_no_arithmetic(it)) && !is_pointer(it));
        free.map(Node::span)
            .map(|it| Site::at(it).before(it, "unchecked(").after(it, ")"))
            .collect()
    },
};

/// The operands that have a type, and convert as any value of that type would.
pub(super) fn values<'a>(file: &File<'a>) -> impl Iterator<Item = Node<'a>> {
    let survey = &file.survey;
    // Inside an enum, its members have the underlying type.
    let special = Regions::of_nodes(survey.tree, |node| {
        matches!(node.kind(), "attribute" | "enum_member_declaration" | "parameter")
    });
    operands(survey, &file.verbatim).into_iter().filter(move |&node| {
        survey.value(node).is_some_and(|it| it.conversion != Conversion::OfForm)
            && !special.cover(node)
    })
}

fn cast(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let survey = &file.survey;
    // A cast makes a value of a variable.
    let copies_safely = match survey.type_kind(node)? {
        TypeKind::Restricted => false,
        TypeKind::Struct | TypeKind::TypeParameter => is_copied(node),
        _ => true,
    };
    let is_condition = survey.natural_type(node) == Some("bool");
    if !copies_safely
        || survey.value(node)?.aliased
        || (is_condition && informs_flow_analysis(survey, node))
    {
        return None;
    }
    let brackets = |needed: bool| if needed { ("(", ")") } else { ("", "") };
    let has_suffix = is_receiver(node) && node.field_name() != Some("right");
    let (outer, inner) = (brackets(has_suffix), brackets(!is_primary(node)));
    let opening = format!("{}({}){}", outer.0, survey.spelled_type(node)?, inner.0);
    let span = node.span();
    Some(Site::at(span).before(span, opening).after(span, [inner.1, outer.1].concat()))
}

fn forgive(file: &File<'_>, node: Node<'_>) -> Option<Site> {
    let has_null = matches!(file.survey.type_kind(node)?, TypeKind::Reference | TypeKind::Nullable);
    // The compiler refuses a second `!`.
    let takes_it = is_primary(node)
        && !matches!(node.kind(), "postfix_unary_expression" | "checked_expression");
    let span = node.span();
    let meets_equals = node.tree().text()[span.end as usize..].starts_with('=');
    (has_null && takes_it)
        .then(|| Site::at(span).after(span, if meets_equals { "! " } else { "!" }))
}
