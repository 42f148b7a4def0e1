//! `Open("a");` becomes `const string constant = "a"; Open(constant);`.

use sharpgate_csharp::Constant;
use sharpgate_csharp::facts::SymbolKind;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::hoisting::Place;
use super::names::FreshNames;
use super::statements::{ExpressionBody, after_prologue};
use super::survey::{Survey, is_identifier};
use super::wrappers::values;

pub(super) const CONST_LOCAL: Form = Form {
    key: "const-local",
    needs: "literal or named constant in a statement",
    is_respelling: false,
    since: 200,
    find,
};

fn find(file: &File<'_>) -> Vec<Site> {
    let mut names = FreshNames::new(file.survey.tree);
    let constants = values(file).filter(|&value| is_portable_constant(&file.survey, value));
    let sites = constants.filter_map(|value| {
        let place = place_for(value).filter(|it| it.can_precede(value, &file.verbatim))?;
        let local_type = format!("const {}", file.survey.spelled_type(value)?);
        Some(place.hoist(value, &local_type, &names.take("constant")))
    });
    sites.collect()
}

/// Whether the constant is the same anywhere in its type, whatever the locals and the checking.
pub(super) fn is_portable_constant(survey: &Survey<'_>, value: Node<'_>) -> bool {
    let is_literal = |node: Node<'_>| node.kind().ends_with("_literal");
    let is_shared = |name: Node<'_>| {
        use SymbolKind::{Field, Namespace, Type};
        matches!(survey.symbol_kind(name), Some(Field | Type | Namespace))
    };
    survey.constant(value).is_some_and(|constant| *constant != Constant::Null)
        && match value.kind() {
            "prefix_unary_expression" => value.child_after("-").is_some_and(is_literal),
            "identifier" | "member_access_expression" => {
                value.descendants().filter(|&it| is_identifier(it)).all(is_shared)
            }
            _ => is_literal(value),
        }
}

/// A constant needs no evaluating, so it can go before any statement around it.
fn place_for(value: Node<'_>) -> Option<Place<'_>> {
    let listed = value.ancestors().find(|it| {
        it.parent().is_some_and(|list| matches!(list.kind(), "block" | "switch_section"))
    });
    match listed {
        Some(statement) => after_prologue(statement.parent()?)
            .contains(&statement)
            .then_some(Place::Listed(statement)),
        None => value.ancestors().find_map(ExpressionBody::of).map(Place::Body),
    }
}
