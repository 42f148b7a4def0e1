//! Reads a subject's counterexample as an input of a generated program, and spells an input.

use std::collections::BTreeMap;

use sharpgate_generators::program::tree::Variable;
use sharpgate_generators::program::{Input, Program, Type, Value};

/// Longer arrays are not built.
const LONGEST: usize = 4096;

/// `None` if it holds something that an [`Input`] cannot, such as an object inside an object.
pub(super) fn read(program: &Program, model: &[(String, String)]) -> Option<Input> {
    let mut input = Input::default();
    for (name, text) in model {
        if let Some(variable) = numbered::<Variable>(name, "v") {
            let parameters = &program.entry().parameters;
            let parameter = parameters.iter().find(|it| it.variable == variable)?;
            input.arguments.insert(variable, value(program, parameter.ty, text)?);
        } else {
            input.statics.insert(numbered(name.rsplit('.').next()?, "S")?, scalar(text)?);
        }
    }
    Some(input)
}

fn numbered<N: std::str::FromStr>(name: &str, prefix: &str) -> Option<N> {
    name.strip_prefix(prefix)?.parse().ok()
}

fn value(program: &Program, ty: Type, text: &str) -> Option<Value> {
    if ty.is_scalar() || text == "null" {
        return part(text);
    }
    if let Some(original) = numbered::<Variable>(text, "v") {
        // An input shares only records and arrays, and only between parameters of one type.
        let original = program.entry().parameters.iter().find(|it| it.variable == original)?;
        let is_shareable = original.ty == ty && matches!(ty, Type::Class(_) | Type::Array(_));
        return is_shareable.then_some(Value::Alias(original.variable));
    }
    if ty == Type::String {
        return String::from_utf16(&units(between(text, "\"", "\"")?)?).ok().map(Value::String);
    }
    let name = program.type_name(ty);
    let items = || between(text, &format!("new {name} {{ "), " }").map(|list| list.split(", "));
    match (ty, ty.record()) {
        (Type::Object, _) => (text == "new object()").then_some(Value::Object),
        (Type::Array(_), _) => Some(Value::Array(match items() {
            Some(items) => items.map(part).collect::<Option<_>>()?,
            None => {
                let length = between(text, &format!("new {}", name.trim_end_matches(']')), "]")?;
                vec![Value::Null; length.parse().ok().filter(|&length| length <= LONGEST)?]
            }
        })),
        (_, Some(_)) if text == format!("new {name}()") => Some(Value::Record(BTreeMap::new())),
        (_, Some(_)) => {
            let fields = items()?.map(|item| {
                let (field, text) = item.split_once(" = ")?;
                Some((numbered(field, "F")?, part(text)?))
            });
            fields.collect::<Option<_>>().map(Value::Record)
        }
        _ => None,
    }
}

fn part(text: &str) -> Option<Value> {
    if text == "null" { Some(Value::Null) } else { scalar(text).map(Value::Scalar) }
}

fn scalar(text: &str) -> Option<i128> {
    if let Some(character) = between(text, "'", "'") {
        return units(character)?.first().map(|&unit| unit.into());
    }
    // An enum is spelled as a cast of a number in parentheses.
    let cast = between(text, "(", ")").and_then(|inner| inner.split_once(")("));
    let number = cast.map_or(text, |(_, number)| number);
    number.parse::<bool>().map(i128::from).ok().or(number.parse().ok())
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> Option<&'t str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

fn units(literal: &str) -> Option<Vec<u16>> {
    let (mut units, mut rest) = (Vec::new(), literal.chars());
    while let Some(next) = rest.next() {
        units.push(match next {
            '\\' => match rest.next()? {
                'u' => u16::from_str_radix(&rest.by_ref().take(4).collect::<String>(), 16).ok()?,
                quoted @ ('\\' | '"' | '\'') => quoted as u16,
                _ => return None,
            },
            plain => u16::try_from(u32::from(plain)).ok()?,
        });
    }
    Some(units)
}

/// For people to read. Booleans, characters and enums are shown as numbers.
pub(super) fn spell(input: &Input) -> String {
    let arguments = input.arguments.iter().map(|(id, value)| format!("v{id} = {}", shown(value)));
    let statics = input.statics.iter().map(|(id, value)| format!("S{id} = {value}"));
    let text = listed(arguments.chain(statics));
    if text.is_empty() { "its only input".to_owned() } else { text }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Scalar(number) => number.to_string(),
        Value::String(text) => format!("{text:?}"),
        Value::Record(fields) => {
            let fields = fields.iter().map(|(id, value)| format!("F{id} = {}", shown(value)));
            format!("{{ {} }}", listed(fields))
        }
        Value::Array(items) => format!("[{}]", listed(items.iter().map(shown))),
        Value::Alias(original) => format!("v{original}"),
        Value::Object => "new object()".to_owned(),
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use sharpgate_generators::program::{Origin, Settings};

    use super::*;
    use crate::truth::Case;

    #[test]
    fn a_spelling_that_an_input_cannot_hold_is_not_read_as_another() {
        assert_eq!(scalar("(E0)(-2)"), Some(-2));
        let spellings = [
            "new Stack<int>(2)",
            "new Stack<int>(2) { 1, 0 }",
            "new List<int> { 1 }",
            "new int[2, 1]",
            "new T0(1)",
            "new T0 { F0 = new T1(1) }",
            "default",
            "v0.F1",
        ];
        for case in 0..40 {
            let origin = Origin { seed: 1, stream: 0, case };
            let program = Case::generate(origin, Settings { size: 600, claims: None }).program;
            for parameter in &program.entry().parameters {
                for text in spellings {
                    let model = [(format!("v{}", parameter.variable), text.to_owned())];
                    assert_eq!(read(&program, &model), None, "{text}");
                }
            }
            assert_eq!(read(&program, &[("T".to_owned(), "int".to_owned())]), None);
        }
    }
}
