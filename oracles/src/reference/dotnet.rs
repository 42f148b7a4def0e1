//! Runs generated programs on the .NET host, and compares what it saw with the evaluator.

use std::collections::BTreeMap;

use sharpgate_csharp::Integer as HostInteger;
use sharpgate_generators::claims::{Claim, Site};
use sharpgate_generators::program::tree::Variable;
use sharpgate_generators::program::{Input, Integer, Program, Type, Value};

use super::{Check, Execution, Occurrence, Outcome};
use crate::dotnet::{self as host, Allocation, CheckResult, ClauseKind, Ran};

/// One observation on which the evaluator and .NET differ.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{aspect} on input {input}: the evaluator has {reference}, and .NET has {dotnet}")]
pub struct Disagreement {
    /// Such as `release outcome`. It suits a signature, as it names no value.
    pub aspect: &'static str,
    /// A position among the inputs.
    pub input: usize,
    pub reference: String,
    pub dotnet: String,
}

/// The program with one call of its entry for each input.
pub fn request(program: &Program, inputs: &[Input]) -> host::Program {
    let calls = inputs.iter().map(|input| {
        let input = super::complete(program, input);
        let arguments = program.entry().parameters.iter().map(|parameter| {
            outward(
                program,
                parameter.ty,
                &input.arguments[&parameter.variable],
                parameter.variable,
            )
        });
        let mut call = host::Call::with_values(Program::CLASS, Program::ENTRY, arguments.collect());
        let statics = program.mutable_statics();
        call.statics = statics
            .map(|(id, ty)| {
                (static_name(id), outward(program, ty, &Value::Scalar(input.statics[&id]), 0))
            })
            .collect();
        call
    });
    host::Program { source: program.print().text, calls: calls.collect() }
}

/// Like [`compare`], but allows for a null check that the JIT has moved, and says whether it had to.
pub(crate) fn compare_past_late_null_checks(
    program: &Program,
    inputs: &[Input],
    expected: &[Execution],
    ran: &Ran,
) -> Result<bool, Disagreement> {
    let Err(mut difference) = compare(program, expected, ran) else { return Ok(false) };
    let mut expected = expected.to_vec();
    while let Ok(late) = super::run_with_late_null_checks(program, &inputs[difference.input]) {
        expected[difference.input] = late;
        match compare(program, &expected, ran) {
            Ok(()) => return Ok(true),
            Err(next) if next.input > difference.input => difference = next,
            Err(_) => break,
        }
    }
    Err(difference)
}

/// The first difference, in whatever the host was asked to observe. `expected` has one execution
/// for each input of the request.
pub fn compare(program: &Program, expected: &[Execution], ran: &Ran) -> Result<(), Disagreement> {
    let claims = if ran.traces.is_empty() { Vec::new() } else { program.print().claims };
    for (input, expected) in expected.iter().enumerate() {
        let same = |aspect, reference: String, dotnet: String| {
            if reference == dotnet {
                Ok(())
            } else {
                Err(Disagreement { aspect, input, reference, dotnet })
            }
        };
        let builds = [
            (&ran.debug, "debug outcome", "debug state"),
            (&ran.release, "release outcome", "release state"),
        ];
        for (executions, outcome, state) in builds {
            let Some(seen) = executions.get(input) else { continue };
            let heap = Heap::of(program, seen);
            let reference = match &expected.outcome {
                Outcome::Returned(value) => format!("{value:?}"),
                Outcome::Threw(exception) => format!("System.{}", exception.name()),
            };
            same(outcome, reference, heap.outcome(&seen.outcome))?;
            if let Some(seen) = &seen.state {
                same(state, format!("{:?}", expected.state), format!("{:?}", heap.state(seen)))?;
            }
        }
        let trace = &expected.trace;
        match (trace.allocates, ran.allocations.get(input)) {
            (Occurrence::Debatable, _) | (_, None | Some(Allocation::Undecided)) => {}
            (ours, Some(&theirs)) => {
                same(
                    "allocation",
                    (ours == Occurrence::Yes).to_string(),
                    (theirs == Allocation::Allocated).to_string(),
                )?;
            }
        }
        match ran.traces.get(input) {
            None => {}
            Some(Err(problem)) => same("contracts", "a trace".to_owned(), problem.clone())?,
            Some(Ok(seen)) => {
                same("contracts", broken_here(&claims, trace), broken_there(&claims, seen))?;
                if trace.locks != Occurrence::Debatable {
                    same(
                        "locking",
                        (trace.locks == Occurrence::Yes).to_string(),
                        seen.locked.to_string(),
                    )?;
                }
            }
        }
    }
    Ok(())
}

fn describe_contracts(admitted: bool, broken: impl Iterator<Item = Site>) -> String {
    if admitted {
        format!("broken: {:?}", broken.collect::<Vec<_>>())
    } else {
        "input not admitted".to_owned()
    }
}

fn broken_here(claims: &[Claim], trace: &super::Trace) -> String {
    let broken =
        claims.iter().map(|claim| claim.site).filter(|&site| trace.check(site) > Check::Held);
    describe_contracts(trace.requires == Check::Held, broken)
}

fn broken_there(claims: &[Claim], trace: &host::Trace) -> String {
    let failed = |kind| {
        trace
            .own
            .iter()
            .filter(move |check| check.kind == kind && check.result != CheckResult::Held)
    };
    let positions = failed(ClauseKind::Ensures)
        .map(|check| check.position)
        .chain(trace.callees.iter().filter_map(|check| check.call_site));
    let positions: Vec<_> = positions.map(|at| (at.line as usize, at.column as usize)).collect();
    let broken = claims.iter().filter(|claim| positions.contains(&(claim.line, claim.column)));
    describe_contracts(
        failed(ClauseKind::Requires).next().is_none(),
        broken.map(|claim| claim.site),
    )
}

fn static_name(id: usize) -> String {
    format!("{}.S{id}", Program::CLASS)
}

/// `id` identifies the object, if the value is one.
fn outward(program: &Program, ty: Type, value: &Value, id: Variable) -> host::Value {
    let (type_name, object) = (program.type_name(ty), u32::from(id));
    match (value, ty) {
        (Value::Scalar(value), Type::Integer(integer)) => {
            host::Value::Integer(host_integer(integer), *value)
        }
        (Value::Scalar(value), Type::Enum(..)) => host::Value::Enum { type_name, value: *value },
        (Value::Scalar(value), _) => host::Value::Bool(*value != 0),
        (Value::String(text), _) => host::Value::string(text),
        (Value::Alias(original), _) => host::Value::Shared((*original).into()),
        (Value::Object, _) => {
            host::Value::Object { id: object, type_name, fields: BTreeMap::new() }
        }
        (Value::Array(items), Type::Array(element)) => host::Value::Array {
            id: object,
            element_type: program.type_name(element.into()),
            elements: items.iter().map(|item| outward(program, element.into(), item, id)).collect(),
        },
        (Value::Record(values), Type::Class(record) | Type::Struct(record)) => {
            let fields = program.fields(record.into());
            let fields = fields
                .map(|(index, ty)| (format!("F{index}"), outward(program, ty, &values[&index], id)))
                .collect();
            if ty.is_reference() {
                host::Value::Object { id: object, type_name, fields }
            } else {
                host::Value::Struct { type_name, fields }
            }
        }
        _ => host::Value::Null,
    }
}

pub(crate) fn host_integer(integer: Integer) -> HostInteger {
    match integer {
        Integer::SByte => HostInteger::SByte,
        Integer::Byte => HostInteger::Byte,
        Integer::Short => HostInteger::Short,
        Integer::UShort => HostInteger::UShort,
        Integer::Char => HostInteger::Char,
        Integer::Int => HostInteger::Int,
        Integer::UInt => HostInteger::UInt,
        Integer::Long => HostInteger::Long,
        Integer::ULong => HostInteger::ULong,
    }
}

/// The objects of one .NET execution, for describing them as the evaluator does.
struct Heap<'a> {
    program: &'a Program,
    objects: BTreeMap<u32, &'a host::Value>,
    arguments: &'a [host::Value],
}

fn identity(value: &host::Value) -> Option<u32> {
    match value {
        host::Value::Array { id, .. }
        | host::Value::Object { id, .. }
        | host::Value::Shared(id) => Some(*id),
        _ => None,
    }
}

impl<'a> Heap<'a> {
    fn of(program: &'a Program, execution: &'a host::Execution) -> Self {
        let arguments = execution.state.as_ref().map_or(&[][..], |state| &state.arguments);
        let mut pending: Vec<_> = arguments.iter().collect();
        if let host::Outcome::Returned(result) = &execution.outcome {
            pending.extend(result);
        }
        let mut objects = BTreeMap::new();
        while let Some(value) = pending.pop() {
            match value {
                host::Value::Array { elements, .. } => pending.extend(elements),
                host::Value::Object { fields, .. } => pending.extend(fields.values()),
                _ => continue,
            }
            objects.extend(identity(value).map(|id| (id, value)));
        }
        Self { program, objects, arguments }
    }

    fn outcome(&self, outcome: &host::Outcome) -> String {
        match outcome {
            host::Outcome::Threw { type_name, .. } => type_name.clone(),
            host::Outcome::Returned(value) => {
                let ty = self.program.entry().returns;
                format!(
                    "{:?}",
                    value.as_ref().map(|value| self.whole(ty, value, self.arguments.len()))
                )
            }
        }
    }

    fn state(&self, state: &host::State) -> Input {
        let parameters = self.program.entry().parameters.iter().zip(self.arguments).enumerate();
        let arguments = parameters.map(|(position, (parameter, value))| {
            (parameter.variable, self.whole(parameter.ty, value, position))
        });
        let statics = self.program.mutable_statics().filter_map(|(id, ty)| {
            match self.inward(ty, state.statics.get(&static_name(id))?) {
                Value::Scalar(value) => Some((id, value)),
                _ => None,
            }
        });
        Input { arguments: arguments.collect(), statics: statics.collect() }
    }

    /// Names one of the first `among` arguments, if the value is that object.
    fn alias(&self, ty: Type, value: &host::Value, among: usize) -> Option<Value> {
        let id = identity(value).filter(|_| ty != Type::Object)?;
        let mut parameters = self.program.entry().parameters.iter().zip(&self.arguments[..among]);
        let (original, _) = parameters
            .find(|(parameter, argument)| parameter.ty == ty && identity(argument) == Some(id))?;
        Some(Value::Alias(original.variable))
    }

    fn whole(&self, ty: Type, value: &host::Value, among: usize) -> Value {
        self.alias(ty, value, among).unwrap_or_else(|| self.inward(ty, value))
    }

    fn part(&self, ty: Type, value: &host::Value) -> Value {
        let is_opaque = ty.is_reference() && *value != host::Value::Null;
        self.alias(ty, value, self.arguments.len())
            .unwrap_or_else(|| if is_opaque { Value::Object } else { self.inward(ty, value) })
    }

    fn inward(&self, ty: Type, value: &host::Value) -> Value {
        let value = identity(value).and_then(|id| self.objects.get(&id).copied()).unwrap_or(value);
        match (value, ty) {
            (host::Value::Null, _) => Value::Null,
            (_, Type::Object) => Value::Object,
            (host::Value::Bool(value), _) => Value::Scalar((*value).into()),
            (host::Value::Integer(_, value) | host::Value::Enum { value, .. }, _) => {
                Value::Scalar(*value)
            }
            (host::Value::String(units), _) => Value::String(String::from_utf16_lossy(units)),
            (host::Value::Array { elements, .. }, Type::Array(element)) => {
                Value::Array(elements.iter().map(|item| self.part(element.into(), item)).collect())
            }
            (
                host::Value::Object { fields, .. } | host::Value::Struct { fields, .. },
                Type::Class(record) | Type::Struct(record),
            ) => {
                let found = self.program.fields(record.into()).filter_map(|(index, ty)| {
                    Some((index, self.part(ty, fields.get(&format!("F{index}"))?)))
                });
                Value::Record(found.collect())
            }
            _ => Value::Object,
        }
    }
}
