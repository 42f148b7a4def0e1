//! Concrete values and objects.

use std::collections::BTreeMap;

use crate::{FieldId, Sort, StringId, TypeId};

/// Longer ones fail with `OutOfMemoryException`, which is outside the model.
pub const MAXIMUM_ARRAY_LENGTH: i128 = 0x7FFF_FFC7;
pub const MAXIMUM_STRING_LENGTH: i128 = 0x3FFF_FFDF;

/// Each character of an input string that a counterexample does not choose.
pub const FILLER: u16 = b'a' as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Bool(bool),
    Integer(i128),
    Null,
    Object(ObjectId),
    Literal(StringId),
    /// Stands for every value at once. It can be copied and computed with, but a run that has
    /// to choose a path by it cannot go on.
    Unknown,
}

impl Value {
    pub fn zero(sort: Sort) -> Self {
        match sort {
            Sort::Bool => Self::Bool(false),
            Sort::Integer(_) => Self::Integer(0),
            Sort::Reference => Self::Null,
            Sort::Opaque => Self::Unknown,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub ty: TypeId,
    pub length: Value,
    /// What is missing is zero, unless the object's class or `is_hidden` says otherwise.
    pub fields: BTreeMap<FieldId, Value>,
    pub elements: BTreeMap<i128, Value>,
    /// No caller chose its contents, so they are unknown.
    pub is_hidden: bool,
    /// Some run has made it, so every field is known.
    pub is_made: bool,
}

impl Object {
    pub fn new(ty: TypeId, length: Value) -> Self {
        let (fields, elements) = (BTreeMap::new(), BTreeMap::new());
        Self { ty, length, fields, elements, is_hidden: false, is_made: false }
    }

    pub fn made(ty: TypeId, length: Value) -> Self {
        Self { is_made: true, ..Self::new(ty, length) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heap {
    pub objects: Vec<Object>,
    pub statics: BTreeMap<FieldId, Value>,
}

impl Heap {
    pub fn add(&mut self, object: Object) -> Value {
        self.objects.push(object);
        Value::Object(ObjectId(self.objects.len() - 1))
    }
}
