//! Where the places that a caller names are in the IR.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{self, MethodId, Type};
use sharpgate_ir::{FieldId, Heap, Integer, Object, Program, Shape, Sort, TypeId, Value};
use sharpgate_lower::Lowerer;
use sharpgate_smt::Witness;
use sharpgate_smt::pin::{Cell, Part};

use crate::execute::{Datum, Root, State, Step};

/// The type of each root, and the fields that can be reached from it in one step.
pub(crate) struct Layout {
    parameters: Vec<(TypeId, Fields)>,
    result: (TypeId, Fields),
    statics: Fields,
}

type Fields = BTreeMap<String, FieldId>;

impl Layout {
    pub(crate) fn of(code: &Compilation, lowerer: &mut Lowerer<'_>, method: MethodId) -> Self {
        let fields = |lowerer: &mut Lowerer<'_>, owner: symbols::TypeId, is_static| -> Fields {
            let fields = code[owner].fields.iter().filter(|&&id| code[id].is_static == is_static);
            fields.map(|&id| (code[id].name.clone(), lowerer.intern_field(id))).collect()
        };
        let symbol = &code[method];
        let statics = fields(lowerer, symbol.owner, true);
        let mut root = |ty: &Type| match *ty {
            Type::Named(class, _) if code.integer_of(ty).is_none() => {
                (lowerer.intern_type(ty), fields(lowerer, class, false))
            }
            _ => (lowerer.intern_type(ty), Fields::new()),
        };
        let parameters = symbol.parameters.iter().map(|parameter| root(&parameter.ty)).collect();
        Self { parameters, result: root(&symbol.return_type), statics }
    }

    pub(crate) fn input(&self, program: &Program, start: &State) -> Witness {
        let mut input = Witness { arguments: Vec::new(), heap: Heap::default() };
        for (position, &(ty, _)) in self.parameters.iter().enumerate() {
            let argument = match start.get(&(Root::Argument(position), Step::Whole)) {
                Some(&Datum::Argument(own)) if own == position => {
                    input.heap.add(Object::new(ty, Value::Integer(0)))
                }
                Some(&datum) => value(datum, program[ty].sort, &input.arguments),
                None if program[ty].shape == Shape::Record => {
                    input.heap.add(Object::new(ty, Value::Integer(0)))
                }
                None => Value::Unknown,
            };
            input.arguments.push(argument);
        }
        for (place, &datum) in start {
            let cell = self.cell(program, &input, place);
            let value = value(datum, cell.sort, &input.arguments);
            let Heap { objects, statics } = &mut input.heap;
            match (cell.holder, cell.part) {
                (Some(Value::Null), Part::Field(field)) => _ = statics.insert(field, value),
                (Some(Value::Object(id)), Part::Length) => objects[id.0].length = value,
                (Some(Value::Object(id)), Part::Field(field)) => {
                    objects[id.0].fields.insert(field, value);
                }
                (Some(Value::Object(id)), Part::Element(index)) => {
                    objects[id.0].elements.insert(index, value);
                }
                _ => {}
            }
        }
        input
    }

    /// A place that the IR does not have is an unknown value.
    pub(crate) fn cell(&self, program: &Program, input: &Witness, place: &(Root, Step)) -> Cell {
        let field = |fields: &Fields, name: &String| {
            let is_flat = |id: &&FieldId| program[program[**id].ty].shape != Shape::Record;
            fields
                .get(name)
                .filter(is_flat)
                .map(|&id| (Part::Field(id), program[program[id].ty].sort))
        };
        let inside = |(ty, fields): &(TypeId, Fields)| match (&place.1, program[*ty].shape) {
            (Step::Whole, _) => Some((Part::Whole, program[*ty].sort)),
            (Step::Length, _) => Some((Part::Length, Sort::Integer(Integer::Int))),
            (Step::Field(name), _) => field(fields, name),
            (&Step::Element(index), Shape::Array(element))
                if program[element].shape != Shape::Record =>
            {
                Some((Part::Element(index as i128), program[element].sort))
            }
            (Step::Element(_), _) => None,
        };
        let (holder, found) = match &place.0 {
            Root::Result => (None, inside(&self.result)),
            &Root::Argument(at) => (Some(input.arguments[at]), inside(&self.parameters[at])),
            Root::Static(name) => (Some(Value::Null), field(&self.statics, name)),
        };
        match found {
            Some((part, sort)) => Cell { holder, part, sort },
            None => Cell { holder: Some(Value::Unknown), part: Part::Whole, sort: Sort::Opaque },
        }
    }
}

pub(crate) fn value(datum: Datum, sort: Sort, arguments: &[Value]) -> Value {
    match (datum, sort) {
        (Datum::Scalar(value), Sort::Bool) => Value::Bool(value != 0),
        (Datum::Scalar(value), Sort::Integer(_)) => Value::Integer(value),
        (Datum::Null, Sort::Reference) => Value::Null,
        (Datum::Argument(position), Sort::Reference) => arguments[position],
        _ => Value::Unknown,
    }
}
