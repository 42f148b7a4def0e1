//! The normal form of a run, as the flat list of places that the verifier can be asked about.

use sharpgate_generators::program::{Input, Program, Type, Value};
use sharpgate_verifier::execute::{Datum, Root, Run, State, Step};

use crate::reference::{Execution, Outcome};

pub(super) fn state(program: &Program, input: &Input) -> State {
    let mut state = State::new();
    for (position, parameter) in program.entry().parameters.iter().enumerate() {
        let value = &input.arguments[&parameter.variable];
        flatten(program, &mut state, Root::Argument(position), parameter.ty, value);
    }
    for (id, &value) in &input.statics {
        state.insert((Root::Static(format!("S{id}")), Step::Whole), Datum::Scalar(value));
    }
    state
}

pub(super) fn run(program: &Program, execution: &Execution) -> Run {
    let mut run = Run { thrown: None, state: state(program, &execution.state) };
    match &execution.outcome {
        Outcome::Threw(exception) => run.thrown = Some(exception.name().to_owned()),
        Outcome::Returned(Some(value)) => {
            flatten(program, &mut run.state, Root::Result, program.entry().returns, value);
        }
        Outcome::Returned(None) => {}
    }
    run
}

fn flatten(program: &Program, state: &mut State, root: Root, ty: Type, value: &Value) {
    let whole = match (datum(program, value), &root) {
        (Datum::Object, &Root::Argument(position)) => Datum::Argument(position),
        (whole, _) => whole,
    };
    let mut put = |step, datum| _ = state.insert((root.clone(), step), datum);
    if !matches!(ty, Type::Struct(_)) {
        put(Step::Whole, whole);
    }
    match value {
        Value::String(text) => put(Step::Length, length(text.encode_utf16().count())),
        Value::Array(items) => {
            put(Step::Length, length(items.len()));
            for (index, item) in items.iter().enumerate() {
                put(Step::Element(index), datum(program, item));
            }
        }
        Value::Record(fields) => {
            for (index, field) in fields {
                put(Step::Field(format!("F{index}")), datum(program, field));
            }
        }
        _ => {}
    }
}

fn length(count: usize) -> Datum {
    Datum::Scalar(count as i128)
}

fn datum(program: &Program, value: &Value) -> Datum {
    match value {
        Value::Null => Datum::Null,
        Value::Scalar(value) => Datum::Scalar(*value),
        Value::Alias(variable) => (program.entry().parameters.iter())
            .position(|parameter| parameter.variable == *variable)
            .map_or(Datum::Object, Datum::Argument),
        _ => Datum::Object,
    }
}

/// Where a run differs from the expected one: the aspect, then both sides in words.
pub(super) fn difference(expected: &Run, seen: &Run) -> Option<(&'static str, String, String)> {
    if expected.thrown != seen.thrown {
        let ending = |run: &Run| {
            run.thrown.as_ref().map_or("a return".to_owned(), |class| format!("throws {class}"))
        };
        return Some(("outcome", ending(expected), ending(seen)));
    }
    let mut places = expected.state.iter().zip(seen.state.values());
    let ((place, ours), theirs) = places.find(|&((_, &ours), &theirs)| !matches(ours, theirs))?;
    let aspect = if place.0 == Root::Result { "outcome" } else { "state" };
    Some((aspect, format!("{place:?} is {ours:?}"), format!("{place:?} is {theirs:?}")))
}

/// The normal form gives no identity to a string or an `object`, so one that is "some object"
/// there may well be an argument.
fn matches(expected: Datum, seen: Datum) -> bool {
    expected == seen
        || matches!((expected, seen), (_, Datum::Unknown) | (Datum::Object, Datum::Argument(_)))
}
