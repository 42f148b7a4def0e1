//! Turns a model into concrete inputs that a caller could really build.

use std::collections::BTreeMap;

use sharpgate_ir::*;

use crate::encoding::Encoding;
use crate::memory::{FIRST_FRESH, Region};
use crate::term::{Model, Term, Terms};

/// Pairs of references that `realizable` keeps apart. Past this, replay sorts out the rest.
const MAXIMUM_SEPARATED: usize = 64;

#[derive(Clone, Debug)]
pub struct Witness {
    /// One for each input. That of an object under construction is null.
    pub arguments: Vec<Value>,
    pub heap: Heap,
}

impl Witness {
    pub fn longest(&self) -> i128 {
        let lengths = self.heap.objects.iter().filter_map(|object| match object.length {
            Value::Integer(length) => Some(length),
            _ => None,
        });
        lengths.max().unwrap_or(0)
    }
}

struct Builder<'e> {
    program: &'e Program,
    encoding: &'e Encoding,
    model: &'e Model,
    heap: Heap,
    objects: BTreeMap<u128, ObjectId>,
}

impl Encoding {
    /// `None` if the model gives one object two types, or a length that .NET refuses.
    pub fn witness(
        &self,
        program: &Program,
        callable: &Callable,
        model: &Model,
    ) -> Option<Witness> {
        let (heap, objects) = (Heap::default(), BTreeMap::new());
        let mut builder = Builder { program, encoding: self, model, heap, objects };
        let inputs = program[callable.body].inputs.iter().zip(&self.inputs);
        let arguments =
            inputs.map(|(input, &term)| builder.value(input.ty, term)).collect::<Option<_>>()?;
        for read in self.memory.entry_reads.iter().filter(|read| model.holds(read.guard)) {
            let holder = builder.objects.get(&model.bits(read.location.object)).copied();
            match (read.location.region, holder) {
                (Region::Field(field), _) if program[field].at_entry != EntryValue::Free => {}
                (Region::Field(field), Some(holder)) => {
                    let value = builder.value(program[field].ty, Some(read.value))?;
                    builder.heap.objects[holder.0].fields.insert(field, value);
                }
                (Region::Field(field), None)
                    if program[field].is_static && !callable.is_type_initializer =>
                {
                    let value = builder.value(program[field].ty, Some(read.value))?;
                    builder.heap.statics.insert(field, value);
                }
                (Region::Length, Some(holder)) => {
                    let (object, length) =
                        (&mut builder.heap.objects[holder.0], model.bits(read.value));
                    (length <= maximum_length(program, Some(object.ty))).then_some(())?;
                    object.length = Value::Integer(length as i128);
                }
                (Region::Scalars(16), Some(holder))
                    if program[builder.heap.objects[holder.0].ty].shape == Shape::String =>
                {
                    let [index, unit] =
                        [read.location.index, read.value].map(|it| model.bits(it) as i128);
                    builder.heap.objects[holder.0].elements.insert(index, Value::Integer(unit));
                }
                (region, Some(holder)) => {
                    let Shape::Array(element) = program[builder.heap.objects[holder.0].ty].shape
                    else {
                        return None;
                    };
                    (Region::of_elements(program[element].sort) == Some(region)).then_some(())?;
                    let value = builder.value(element, Some(read.value))?;
                    let index = model.bits(read.location.index) as i128;
                    builder.heap.objects[holder.0].elements.insert(index, value);
                }
                (_, None) => {}
            }
        }
        Some(Witness { arguments, heap: builder.heap })
    }

    /// What makes a model likely to give a witness: objects of different types are different,
    /// created fields hold what they must, and nothing is longer than `longest`.
    pub fn realizable(
        &mut self,
        program: &Program,
        callable: &Callable,
        longest: Option<u32>,
    ) -> Term {
        let terms = &mut self.terms;
        let null = terms.reference(0);
        let inputs = program[callable.body].inputs.iter().zip(&self.inputs);
        let mut typed: BTreeMap<Term, TypeId> =
            inputs.filter_map(|(input, term)| Some(((*term)?, input.ty))).collect();
        let mut created: BTreeMap<Term, Option<i128>> = BTreeMap::new();
        let mut flaws = Vec::new();
        for read in &self.memory.entry_reads {
            let object = read.location.object;
            match read.location.region {
                Region::Field(field) => {
                    typed.insert(read.value, program[field].ty);
                    if let EntryValue::Created { length } = program[field].at_entry {
                        created.insert(read.value, length);
                        flaws.push(terms.equal(read.value, null));
                    }
                }
                Region::Length => flaws.push(match created.get(&object) {
                    Some(&Some(length)) => {
                        let length = terms.constant(length as u128, 32);
                        let is_right = terms.equal(read.value, length);
                        terms.not(is_right)
                    }
                    _ if terms.is_hidden(object) => Terms::FALSE,
                    _ => {
                        let maximum = maximum_length(program, typed.get(&object).copied());
                        let limit = terms.constant(longest.map_or(maximum, u128::from), 32);
                        let is_long = terms.less(false, limit, read.value);
                        terms.and(read.guard, is_long)
                    }
                }),
                _ => {
                    if let Some(Shape::Array(element)) =
                        typed.get(&object).map(|&ty| program[ty].shape)
                    {
                        typed.insert(read.value, element);
                    }
                }
            }
        }
        let references = typed.into_iter().filter(|(_, ty)| program[*ty].sort == Sort::Reference);
        let references: Vec<(Term, TypeId)> = references.take(MAXIMUM_SEPARATED).collect();
        let last_literal = terms.reference(self.memory.literals.len() as u128);
        for (position, &(reference, ty)) in references.iter().enumerate() {
            let others = references[..position].iter().filter(|other| other.1 != ty);
            let mut clashes: Vec<Term> =
                others.map(|other| terms.equal(reference, other.0)).collect();
            if program[ty].shape != Shape::String {
                let is_past_literals = terms.less(false, last_literal, reference);
                clashes.push(terms.not(is_past_literals));
            }
            let (is_null, clashes) = (terms.equal(reference, null), terms.any(clashes));
            let is_object = terms.not(is_null);
            flaws.push(terms.and(is_object, clashes));
        }
        let is_flawed = terms.any(flaws);
        terms.not(is_flawed)
    }
}

fn maximum_length(program: &Program, ty: Option<TypeId>) -> u128 {
    match ty.map(|ty| program[ty].shape) {
        Some(Shape::Array(_)) => MAXIMUM_ARRAY_LENGTH as u128,
        _ => MAXIMUM_STRING_LENGTH as u128,
    }
}

impl Builder<'_> {
    fn value(&mut self, ty: TypeId, term: Option<Term>) -> Option<Value> {
        let (info, bits) = (&self.program[ty], term.map_or(0, |term| self.model.bits(term)));
        Some(match (info.sort, self.encoding.memory.literal_numbered(bits)) {
            (Sort::Opaque, _) => Value::Unknown,
            (Sort::Bool, _) => Value::Bool(bits != 0),
            (Sort::Integer(integer), _) => Value::Integer(integer.wrap(bits as i128)),
            (Sort::Reference, _) if bits == 0 || bits >= FIRST_FRESH => Value::Null,
            (Sort::Reference, Some(literal)) => {
                (info.shape == Shape::String).then_some(Value::Literal(literal))?
            }
            (Sort::Reference, None) => {
                let id = *self.objects.entry(bits).or_insert_with(|| {
                    self.heap.objects.push(Object::new(ty, Value::Integer(0)));
                    ObjectId(self.heap.objects.len() - 1)
                });
                (self.heap.objects[id.0].ty == ty).then_some(Value::Object(id))?
            }
        })
    }
}
