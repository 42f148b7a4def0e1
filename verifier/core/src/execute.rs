//! Runs one static method on given inputs, in the interpreter or in Z3, for differential testing.
//!
//! Contracts play no part. This is not a stable interface.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_ir::{
    Callable, Home, Machine, ObjectId, Program, Stop, Summaries, Thrown, TypeId, Value,
};
use sharpgate_lower::{Contracts, Lowerer};
pub use sharpgate_smt::pin::Unsettled;
use sharpgate_smt::pin::{Cell, Ending, Part, Pinned};
use sharpgate_smt::{Encoding, Mode, Witness, encode};

use crate::execute_layout::{self, Layout};

/// A value as a caller can tell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    /// An integer, a char, an enum, or a bool as 0 or 1.
    Scalar(i128),
    Null,
    /// The object that was passed at this position.
    Argument(usize),
    /// Any other object.
    Object,
    /// The verifier does not model it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    Result,
    /// What the caller holds of the argument at this position.
    Argument(usize),
    /// A static field of the method's own type.
    Static(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Whole,
    Length,
    Field(String),
    Element(usize),
}

/// What is at each place. An argument that is an object of its own is [`Datum::Argument`] of its
/// own position.
pub type State = BTreeMap<(Root, Step), Datum>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The exception's class, without its namespace.
    pub thrown: Option<String>,
    pub state: State,
}

pub struct Executable {
    program: Program,
    callable: Callable,
    layout: Layout,
    /// Made when first needed, and shared by all inputs.
    encodings: [Option<Encoding>; 2],
}

impl Executable {
    /// `None` unless the first file has a static method of this name.
    pub fn lower(code: &Compilation, name: &str) -> Option<Self> {
        let mut methods = code.methods_in(0).iter().copied();
        let method = methods.find(|&id| code[id].name == name && code[id].is_static)?;
        let contracts = Contracts::read(code);
        let mut lowerer = Lowerer::new(code, &contracts);
        let callable = Callable { assumptions: Vec::new(), ..lowerer.callable(method).0 };
        let layout = Layout::of(code, &mut lowerer, method);
        Some(Self { program: lowerer.finish(), callable, layout, encodings: [None, None] })
    }

    /// Each way of running gives the places that `wanted` has, whatever is in them there.
    pub fn interpret(&self, start: &State, wanted: &State) -> Result<Run, Unsettled> {
        let (input, cells) = self.prepare(start, wanted);
        let mut machine = Machine::new(&self.program, &self.callable, input.heap.clone());
        let (thrown, result) = match machine.call(self.callable.body, &input.arguments) {
            Ok(exit) => (None, exit.result),
            Err(Stop::Threw(thrown, _)) if thrown.is_exact => (Some(thrown), None),
            Err(Stop::Threw(..)) => return Err(Unsettled::Open),
            Err(Stop::Stuck(_)) => return Err(Unsettled::Stuck),
        };
        let value = |&cell: &Cell| match self.read(&machine, cell.holder.or(result), cell) {
            Some(Value::Object(id)) if id.0 >= input.heap.objects.len() => None,
            value => value.or(Some(Value::Unknown)),
        };
        let ending = Ending { thrown, cells: cells.iter().map(value).collect() };
        Ok(self.describe(&ending, &input, wanted))
    }

    /// Whether the encoding that proofs use allows only the real run of each input.
    pub fn is_exact(&mut self) -> bool {
        self.encoding(Mode::Prove).1.is_exact
    }

    /// What Z3 makes of the encoding for proofs if that is exact, and else of the one for searches.
    /// Only a bug gives no run, or several.
    pub fn solve(&mut self, start: &State, wanted: &State) -> Result<Vec<Run>, Unsettled> {
        let (input, cells) = self.prepare(start, wanted);
        let is_exact = self.is_exact();
        let (program, encoding) = self.encoding(if is_exact { Mode::Prove } else { Mode::Search });
        let endings = Pinned::new(program, encoding, &input, &cells).endings(is_exact)?;
        Ok(endings.iter().map(|ending| self.describe(ending, &input, wanted)).collect())
    }

    /// Whether the encoding that proofs use covers this run.
    pub fn admits(&mut self, start: &State, run: &Run) -> Result<bool, Unsettled> {
        let (input, cells) = self.prepare(start, &run.state);
        // A class that the program never names gets a number that no `Throw` has.
        let count = self.program.types.len();
        let class = |name: &String| (0..count).find(|&id| self.class_name(TypeId(id)) == name);
        let thrown = (run.thrown.as_ref())
            .map(|name| Thrown { ty: TypeId(class(name).unwrap_or(count)), is_exact: true });
        let values = run.state.values().zip(&cells);
        let values =
            values.map(|(&datum, cell)| execute_layout::value(datum, cell.sort, &input.arguments));
        let ending = Ending { thrown, cells: values.map(Some).collect() };
        let (program, encoding) = self.encoding(Mode::Prove);
        Pinned::new(program, encoding, &input, &cells).admits(&ending)
    }

    fn prepare(&self, start: &State, wanted: &State) -> (Witness, Vec<Cell>) {
        let input = self.layout.input(&self.program, start);
        let cells = wanted.keys().map(|place| self.layout.cell(&self.program, &input, place));
        let cells = cells.collect();
        (input, cells)
    }

    fn encoding(&mut self, mode: Mode) -> (&Program, &mut Encoding) {
        let Self { program, callable, encodings, .. } = self;
        let make = || encode(program, &Summaries::of(program), callable, &[], mode);
        (program, encodings[mode as usize].get_or_insert_with(make))
    }

    fn read(&self, machine: &Machine<'_>, holder: Option<Value>, cell: Cell) -> Option<Value> {
        let object = |id: ObjectId| Some(&machine.heap.objects[id.0]).filter(|it| !it.is_hidden);
        let stored = match (holder?, cell.part) {
            (whole, Part::Whole) => return Some(whole),
            (Value::Literal(id), Part::Length) => {
                return Some(Value::Integer(self.program[id].len() as i128));
            }
            (Value::Object(id), Part::Length) => Some(&object(id)?.length),
            (Value::Object(id), Part::Field(field)) => object(id)?.fields.get(&field),
            (Value::Object(id), Part::Element(index)) => object(id)?.elements.get(&index),
            (Value::Null, Part::Field(field)) if self.program[field].home == Home::Record => None,
            (Value::Null, Part::Field(field)) => Some(machine.heap.statics.get(&field)?),
            _ => return None,
        };
        Some(stored.copied().unwrap_or(Value::zero(cell.sort)))
    }

    fn class_name(&self, ty: TypeId) -> &str {
        self.program[ty].name.rsplit('.').next().unwrap_or_default()
    }

    fn describe(&self, ending: &Ending, input: &Witness, wanted: &State) -> Run {
        let datum = |value: &Option<Value>| match *value {
            Some(Value::Bool(value)) => Datum::Scalar(value.into()),
            Some(Value::Integer(value)) => Datum::Scalar(value),
            Some(Value::Null) => Datum::Null,
            Some(Value::Unknown) => Datum::Unknown,
            _ => (input.arguments.iter().position(|&argument| Some(argument) == *value))
                .map_or(Datum::Object, Datum::Argument),
        };
        Run {
            thrown: ending.thrown.map(|thrown| self.class_name(thrown.ty).to_owned()),
            state: wanted.keys().cloned().zip(ending.cells.iter().map(datum)).collect(),
        }
    }
}
