//! `[NotNull]`, `[Positive]` and `[InRange]`, as clauses.

use std::collections::BTreeSet;

use sharpgate_csharp::bind::AttributeValue;
use sharpgate_csharp::symbols::{Attribute, CONTRACT_NAMESPACE, MethodId, Scope, Type};
use sharpgate_csharp::{Compilation, Constant};

use crate::contract::{Form, site_in};
use crate::{Clause, ClauseKind, Problem};

pub(crate) fn clauses(
    code: &Compilation,
    method: MethodId,
    problems: &mut BTreeSet<Problem>,
) -> Vec<Clause> {
    let symbol = &code[method];
    let parameters = symbol.parameters.iter().enumerate();
    let on_parameters =
        parameters.flat_map(|(at, it)| it.attributes.iter().map(move |each| (each, Some(at))));
    let on_result = symbol.attributes.iter().filter(|it| it.on_return).map(|each| (each, None));
    let clause = |(attribute, subject)| clause(code, method, attribute, subject, problems);
    on_parameters.chain(on_result).filter_map(clause).collect()
}

fn clause(
    code: &Compilation,
    method: MethodId,
    attribute: &Attribute,
    subject: Option<usize>,
    problems: &mut BTreeSet<Problem>,
) -> Option<Clause> {
    let (symbol, class) = (&code[method], attribute.class?);
    let name = code[class].full_name.strip_prefix(CONTRACT_NAMESPACE)?;
    let ty = subject.map_or(&symbol.return_type, |at| &symbol.parameters[at].ty);
    let site = site_in(code, method, code.node(attribute.node).span());
    let range = match name {
        ".NotNullAttribute" => None,
        ".PositiveAttribute" => Some(Some((1, i128::MAX))),
        ".InRangeAttribute" => Some(bounds(code, symbol.scope, attribute)),
        _ => return None,
    };
    let form = match (range, ty) {
        _ if !code.is_contract_type(class) => Form::LookAlike,
        (None, _) if code.is_reference(ty) => Form::NotNull(subject),
        (Some(Some((minimum, maximum))), Type::Integer(_)) if minimum <= maximum => {
            Form::Range { subject, minimum, maximum }
        }
        (Some(_), Type::Integer(_)) => Form::Unusable("a range that is empty or not constant"),
        (_, Type::Unknown) | (None, Type::Parameter(_)) => {
            Form::Unusable("a value attribute on a type that is not modelled")
        }
        _ => {
            let wanted = if range.is_some() { "an integer" } else { "a type that can be null" };
            let message = format!("This attribute needs {wanted}, not '{}'.", code.display(ty));
            problems.insert(Problem::new("SP0024", site, message));
            Form::Unusable("a value attribute on a type that it does not fit")
        }
    };
    let kind = if subject.is_some() { ClauseKind::Requires } else { ClauseKind::Ensures };
    Some(Clause { kind, site, source: method, form, is_attribute: true })
}

/// The minimum and maximum of `[InRange]`, as written.
pub(crate) fn bounds(
    code: &Compilation,
    scope: Scope,
    attribute: &Attribute,
) -> Option<(i128, i128)> {
    let arguments = code.attribute_arguments(scope, attribute)?;
    let value = |position: usize, name: &str| {
        let named = arguments.iter().find(|argument| argument.0.as_deref() == Some(name));
        match named.or(arguments.get(position))?.1 {
            AttributeValue::Constant(Constant::Integer(value)) => Some(value),
            _ => None,
        }
    };
    Some((value(0, "minimum")?, value(1, "maximum")?))
}
