//! Concrete values and objects.

use std::collections::BTreeMap;

use crate::{FieldId, Sort, StringId, TypeId};

/// Longer ones fail with `OutOfMemoryException`, which is outside the model.
pub const MAXIMUM_ARRAY_LENGTH: i128 = 0x7FFF_FFC7;
pub const MAXIMUM_STRING_LENGTH: i128 = 0x3FFF_FFDF;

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
}

impl Object {
    pub fn new(ty: TypeId, length: Value) -> Self {
        Self { ty, length, fields: BTreeMap::new(), elements: BTreeMap::new(), is_hidden: false }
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
