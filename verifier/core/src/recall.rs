//! What a cache may hold, and how a hit earns its verdict.
//!
//! An entry is only ever a list of inputs. The verdict comes from running today's code on them,
//! so no entry, however it was made, can prove a claim or refute a true one.

use serde::{Deserialize, Serialize};
use sharpgate_ir::{Callable, Heap, Input, Object, Program, Shape, Sort, Value};
use sharpgate_smt::Witness;

use crate::claim::Verdict;
use crate::plan::{Goal, Plan};
use crate::render;
use crate::replay::{Replay, replay};

/// An input that means the same in every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    Bool(bool),
    Integer(i128),
    Null,
    /// An object of its own, with no field set and no elements.
    New,
    Opaque,
}

/// Only postconditions are cached.
pub(crate) fn is_eligible(plan: &Plan) -> bool {
    !plan.goals.is_empty() && plan.goals.iter().all(|goal| matches!(goal, Goal::Postcondition(_)))
}

/// `None` for a witness that needs more of the heap than [`Argument`] can say.
pub(crate) fn arguments(Witness { arguments, heap }: &Witness) -> Option<Vec<Argument>> {
    let is_blank = |it: &Object| it.fields.is_empty() && it.length == Value::Integer(0);
    let passed = arguments.iter().filter(|value| matches!(value, Value::Object(_))).count();
    let is_plain = heap.statics.is_empty() && heap.objects.iter().all(is_blank);
    (is_plain && passed == heap.objects.len()).then_some(())?;
    let argument = |value: &Value| match *value {
        Value::Bool(value) => Some(Argument::Bool(value)),
        Value::Integer(value) => Some(Argument::Integer(value)),
        Value::Null => Some(Argument::Null),
        Value::Object(_) => Some(Argument::New),
        Value::Unknown => Some(Argument::Opaque),
        Value::Literal(_) => None,
    };
    arguments.iter().map(argument).collect()
}

/// A Refuted verdict for every goal, or `None` unless each one's inputs break it.
pub(crate) fn recall(
    program: &Program,
    plan: &Plan,
    entry: &[Vec<Argument>],
) -> Option<Vec<Verdict>> {
    let callable = plan.callable.as_ref().filter(|_| entry.len() == plan.goals.len())?;
    let refute = |(goal, arguments): (&Goal, &Vec<Argument>)| {
        let witness = witness(program, callable, arguments)?;
        match replay(program, (callable, &plan.postconditions), goal, &witness) {
            Replay::Broken(detail, cause) => {
                Some(Verdict::refuted(render::model(program, callable, &witness), detail, cause))
            }
            Replay::Unbroken | Replay::Stuck(_) => None,
        }
    };
    plan.goals.iter().zip(entry).map(refute).collect()
}

/// The interpreter trusts its inputs, so each must be a value that its parameter can have.
fn witness(program: &Program, callable: &Callable, arguments: &[Argument]) -> Option<Witness> {
    let inputs = &program[callable.body].inputs;
    (inputs.len() == arguments.len()).then_some(())?;
    let mut heap = Heap::default();
    let value = |(input, &argument): (&Input, &Argument)| {
        let is_made_by_the_run = input.is_receiver && callable.constructs;
        Some(match (argument, program[input.ty].sort) {
            (Argument::Bool(value), Sort::Bool) => Value::Bool(value),
            (Argument::Integer(value), Sort::Integer(ty)) if ty.contains(value) => {
                Value::Integer(value)
            }
            (Argument::Opaque, Sort::Opaque) => Value::Unknown,
            (Argument::Null, Sort::Reference)
                if is_made_by_the_run
                    || !(input.is_receiver
                        || matches!(program[input.ty].shape, Shape::Cell(_))) =>
            {
                Value::Null
            }
            // An empty string may be the very object of a literal.
            (Argument::New, Sort::Reference)
                if !is_made_by_the_run && program[input.ty].shape != Shape::String =>
            {
                heap.add(Object::new(input.ty, Value::Integer(0)))
            }
            _ => return None,
        })
    };
    let arguments = inputs.iter().zip(arguments).map(value).collect::<Option<_>>()?;
    Some(Witness { arguments, heap })
}
