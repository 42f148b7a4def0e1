//! Asks Z3 what an encoding does on one concrete input, to test the encoding against real runs.
//!
//! The input stays symbolic while the callable is encoded, and is only then pinned by equalities.
//! So our own simplifier folds nothing away, and it is Z3 that computes the answer.

use sharpgate_ir::*;

use crate::encoding::{Encoding, Happening};
use crate::memory::{Location, Region, width_of};
use crate::solver::{Answer, Solver};
use crate::term::{Model, Term, Terms};
use crate::witness::Witness;

/// The number of the input's first object, well past those of the literals.
const FIRST_OBJECT: u128 = 1 << 24;

/// Something to look at when a run has ended.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// `None` stands for the result.
    pub holder: Option<Value>,
    pub part: Part,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Whole,
    /// A static field's holder is null.
    Field(FieldId),
    Element(i128),
    Length,
}

/// How a run ended, and the value of each cell. `None` is an object that the input did not have.
#[derive(Clone, Debug)]
pub struct Ending {
    pub thrown: Option<Thrown>,
    pub cells: Vec<Option<Value>>,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    Gap,
    /// The interpreter cannot go on.
    Stuck,
    /// The run is longer than a search unrolls.
    Cut,
    /// It depends on something that the model leaves open.
    Open,
    Budget,
    /// Z3 and our own evaluation of the terms disagree. This is always a bug.
    Malformed,
}

/// An encoding with one input.
pub struct Pinned<'e> {
    encoding: &'e mut Encoding,
    input: &'e Witness,
    pins: Term,
    cells: Vec<(Cell, Option<Term>)>,
}

impl<'e> Pinned<'e> {
    /// `input` must give every field, element and static that the run may read.
    pub fn new(
        program: &Program,
        encoding: &'e mut Encoding,
        input: &'e Witness,
        cells: &[Cell],
    ) -> Self {
        let own_reads = encoding.memory.entry_reads.len();
        let mut pinned = Self { pins: encoding.admitted, encoding, input, cells: Vec::new() };
        pinned.cells = cells.iter().map(|&cell| (cell, pinned.term_of(program, cell))).collect();
        for (term, &value) in pinned.encoding.inputs.clone().into_iter().zip(&input.arguments) {
            pinned.pin(Terms::TRUE, term, value);
        }
        for position in 0..pinned.encoding.memory.entry_reads.len() {
            pinned.pin_read(program, position, position >= own_reads);
        }
        pinned.encoding.memory.entry_reads.truncate(own_reads);
        pinned
    }

    /// The ways in which the run can end, up to the second that Z3 finds. Only a bug gives none or
    /// several. `covers_all` is false for a search, which drops paths.
    pub fn endings(&mut self, covers_all: bool) -> Result<Vec<Ending>, Unsettled> {
        let Some(model) = self.ask(Terms::TRUE)? else { return Ok(Vec::new()) };
        if self.guards(is_gap).iter().any(|&guard| model.holds(guard)) {
            return Err(Unsettled::Gap);
        }
        if self.guards(may_throw).iter().any(|&guard| model.holds(guard)) {
            return Err(Unsettled::Open);
        }
        let mut endings = self.endings_under(&model);
        let Some(first) = endings.first() else {
            let mut ends = self.exits().into_iter().map(|exit| exit.1).chain(self.guards(is_gap));
            return match ends.any(|guard| self.encoding.terms.is_hidden(guard)) {
                true => Err(Unsettled::Open),
                false if covers_all => Ok(endings),
                false => Err(Unsettled::Cut),
            };
        };
        let same = self.ends_as(first, Some(&model));
        let differs = self.encoding.terms.not(same);
        match self.ask(differs)? {
            None => {}
            Some(_) if self.encoding.terms.is_hidden(same) => return Err(Unsettled::Open),
            Some(other) => endings.extend(self.endings_under(&other)),
        }
        Ok(endings)
    }

    /// Whether the run can end in this way. Unknown cells may be anything.
    pub fn admits(&mut self, ending: &Ending) -> Result<bool, Unsettled> {
        let same = self.ends_as(ending, None);
        if self.ask(same)?.is_some() {
            return Ok(true);
        }
        let excuses =
            self.guards(|what| is_gap(what) || ending.thrown.is_some() && may_throw(what));
        let is_excused = self.encoding.terms.any(excuses);
        self.ask(is_excused)?.map_or(Ok(false), |_| Err(Unsettled::Gap))
    }

    fn ask(&mut self, formula: Term) -> Result<Option<Model>, Unsettled> {
        if self.encoding.is_cut_short {
            return Err(Unsettled::Budget);
        }
        let query = self.encoding.terms.and(self.pins, formula);
        match Solver::default().ask_z3(&self.encoding.terms, query) {
            Answer::Satisfiable(model) => Ok(Some(model)),
            Answer::Unsatisfiable => Ok(None),
            Answer::OutOfBudget => Err(Unsettled::Budget),
            Answer::Malformed => Err(Unsettled::Malformed),
        }
    }

    fn guards(&self, wanted: impl Fn(&Happening) -> bool) -> Vec<Term> {
        let events = self.encoding.events.iter();
        events.filter(|event| wanted(&event.what)).map(|event| event.guard).collect()
    }

    /// The normal return and each `Throw`, with the inputs that reach it.
    fn exits(&self) -> Vec<(Option<Thrown>, Term)> {
        let throws = self.encoding.events.iter().filter_map(|event| match event.what {
            Happening::Effect(Effect::Throws(thrown)) => Some((Some(thrown), event.guard)),
            _ => None,
        });
        throws.chain([(None, self.encoding.returns)]).collect()
    }

    fn endings_under(&self, model: &Model) -> Vec<Ending> {
        let value = |&(cell, term): &(Cell, Option<Term>)| match (
            cell.sort,
            term.map(|term| model.bits(term)),
        ) {
            (Sort::Opaque, _) | (_, None) => Some(Value::Unknown),
            (Sort::Bool, Some(bits)) => Some(Value::Bool(bits != 0)),
            (Sort::Integer(ty), Some(bits)) => Some(Value::Integer(ty.wrap(bits as i128))),
            (Sort::Reference, Some(0)) => Some(Value::Null),
            (Sort::Reference, Some(bits)) => (bits.checked_sub(FIRST_OBJECT))
                .filter(|&index| index < self.input.heap.objects.len() as u128)
                .map(|index| Value::Object(ObjectId(index as usize))),
        };
        let reached = self.exits().into_iter().filter(|exit| model.holds(exit.1));
        reached
            .map(|(thrown, _)| Ending { thrown, cells: self.cells.iter().map(value).collect() })
            .collect()
    }

    /// With a model, the cells have the values that it gives them.
    fn ends_as(&mut self, ending: &Ending, model: Option<&Model>) -> Term {
        let ty = |thrown: Option<Thrown>| thrown.map(|thrown| thrown.ty);
        let exits = self.exits().into_iter().filter(|exit| ty(exit.0) == ty(ending.thrown));
        let mut same = self.encoding.terms.any(exits.map(|exit| exit.1));
        for (&(cell, term), value) in self.cells.iter().zip(&ending.cells) {
            let Some(term) = term.filter(|_| cell.holder.is_some() || ending.thrown.is_none())
            else {
                continue;
            };
            let bits = model.map(|model| model.bits(term)).or(value.and_then(bits_of));
            if let Some(bits) = bits {
                let is_it = self.encoding.terms.has_bits(term, bits);
                same = self.encoding.terms.and(same, is_it);
            }
        }
        same
    }

    fn term_of(&mut self, program: &Program, cell: Cell) -> Option<Term> {
        let Encoding { terms, memory, result, .. } = &mut *self.encoding;
        let width = width_of(cell.sort)?;
        let object = match (cell.holder, cell.part) {
            (None, _) => (*result)?,
            (Some(value), Part::Whole) => terms.constant(bits_of(value)?, width),
            (Some(value), _) => terms.reference(bits_of(value)?),
        };
        let (region, index) = match cell.part {
            Part::Whole => return Some(object),
            Part::Length => return Some(memory.length(terms, Terms::TRUE, object)),
            Part::Field(field) => {
                memory.declare(field, &program[field]);
                (Region::Field(field), 0)
            }
            Part::Element(index) => (Region::of_elements(cell.sort)?, index),
        };
        let location = Location { region, object, index: terms.constant(index as u128, 32) };
        let value = memory.read(terms, Terms::TRUE, location, cell.sort, false)?;
        // A result's fields are zero if it is null, which only a struct can be.
        let (is_null, zero) = (terms.has_bits(object, 0), terms.constant(0, width));
        Some(if cell.holder.is_none() { terms.choose(is_null, zero, value) } else { value })
    }

    fn pin(&mut self, condition: Term, term: Option<Term>, value: Value) {
        let Some((term, bits)) = term.zip(bits_of(value)) else { return };
        let terms = &mut self.encoding.terms;
        let (is_elsewhere, is_it) = (terms.not(condition), terms.has_bits(term, bits));
        let pin = terms.or(is_elsewhere, is_it);
        self.pins = terms.and(self.pins, pin);
    }

    /// Whichever location of the input a read turns out to be of, it gives what is there.
    fn pin_read(&mut self, program: &Program, position: usize, is_of_cell: bool) {
        let read = &self.encoding.memory.entry_reads[position];
        let (location, term) = (read.location, read.value);
        let mut contents = contents(program, &self.input.heap, location.region);
        // The encoding answers for the lengths of the literals in its own reads.
        if is_of_cell && location.region == Region::Length {
            let literals = self.encoding.memory.literals.iter().zip(1..);
            let length = |id: &StringId| Value::Integer(program[*id].len() as i128);
            contents.extend(literals.map(|(id, number)| (number, 0, length(id))));
        }
        for (object, index, value) in contents {
            let terms = &mut self.encoding.terms;
            let is_object = terms.has_bits(location.object, object);
            let is_index = terms.has_bits(location.index, index as u128);
            let is_there = terms.and(is_object, is_index);
            self.pin(is_there, Some(term), value);
        }
    }
}

impl Terms {
    fn has_bits(&mut self, term: Term, bits: u128) -> Term {
        let constant = self.constant(bits, self.width(term));
        self.equal(term, constant)
    }
}

/// The object's number, the index and the value of each location that a heap has in a region.
fn contents(program: &Program, heap: &Heap, region: Region) -> Vec<(u128, i128, Value)> {
    let mut contents = Vec::new();
    if let Region::Field(field) = region {
        contents.extend(heap.statics.get(&field).map(|&value| (0, 0, value)));
    }
    for (object, number) in heap.objects.iter().zip(FIRST_OBJECT..) {
        match (region, program[object.ty].shape) {
            (Region::Field(field), _) => {
                contents.extend(object.fields.get(&field).map(|&value| (number, 0, value)));
            }
            (Region::Length, _) => contents.push((number, 0, object.length)),
            (_, Shape::Array(ty)) if Region::of_elements(program[ty].sort) == Some(region) => {
                contents.extend(object.elements.iter().map(|(&at, &value)| (number, at, value)));
            }
            _ => {}
        }
    }
    contents
}

fn bits_of(value: Value) -> Option<u128> {
    match value {
        Value::Bool(value) => Some(value.into()),
        Value::Integer(value) => Some(value as u128),
        Value::Null => Some(0),
        Value::Object(id) => Some(FIRST_OBJECT + id.0 as u128),
        Value::Literal(_) | Value::Unknown => None,
    }
}

fn is_gap(what: &Happening) -> bool {
    matches!(what, Happening::Gap(_))
}

fn may_throw(what: &Happening) -> bool {
    matches!(
        what,
        Happening::PossibleEffect(Effect::Throws(_), _)
            | Happening::Effect(Effect::Throws(Thrown { is_exact: false, .. }))
    )
}
