//! A program: the tables that identifiers lead into, and its types and fields.

use std::ops::Index;

use serde::{Deserialize, Serialize};
pub use sharpgate_csharp::Integer;
use sharpgate_csharp::census::Counted;

use crate::footprint::{Footprint, Table};
use crate::{Function, Thrown};

macro_rules! identifiers {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub usize);
    )*};
}

identifiers!(FunctionId, TypeId, FieldId, StringId, BlockId, Register);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub functions: Vec<Function>,
    pub types: Vec<TypeInfo>,
    pub fields: Vec<Field>,
    /// The distinct string literals. Equal literals are one object at run time.
    pub strings: Vec<Vec<u16>>,
    /// If there is one, to read anything else by its identifier panics.
    #[serde(skip)]
    pub(crate) footprint: Option<Footprint>,
    #[serde(skip)]
    pub(crate) _counted: Counted,
}

macro_rules! index_by {
    ($($id:ty => $table:ident $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                self.guard(Table::$table, id.0);
                &self.$list[id.0]
            }
        }
    )*};
}

index_by!(
    FunctionId => Functions functions: Function,
    TypeId => Types types: TypeInfo,
    FieldId => Fields fields: Field,
    StringId => Strings strings: Vec<u16>
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sort {
    Bool,
    /// Enums are their underlying integers.
    Integer(Integer),
    Reference,
    /// A value that can only be copied: a struct, a real number, a type parameter's.
    Opaque,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeInfo {
    pub name: String,
    pub sort: Sort,
    pub shape: Shape,
    /// Its base classes, nearest first, and whether they are all known. Some interfaces follow.
    pub bases: Vec<TypeId>,
    pub has_unseen_base: bool,
    /// It is one class or value type: no interface, no array, and nothing with a type parameter.
    pub is_definite: bool,
    pub is_abstract: bool,
}

impl Program {
    /// Whether an object of this class is an instance of `target`. `None` if that is not known.
    pub fn is_instance(&self, class: Thrown, target: TypeId) -> Option<bool> {
        let (own, wanted) = (&self[class.ty], &self[target]);
        if class.ty == target || own.bases.contains(&target) {
            return Some(true);
        }
        let is_known = |ty: &TypeInfo| ty.is_definite && !ty.has_unseen_base;
        let may_be_derived =
            (own.is_abstract || !class.is_exact) && wanted.bases.contains(&class.ty);
        (is_known(own) && is_known(wanted) && !may_be_derived).then_some(false)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Plain,
    Enum,
    String,
    Array(TypeId),
    /// A struct's value. It never changes once it is made, and null stands for all zeros.
    Record,
    /// A variable that is passed by reference, with the field that holds its value.
    Cell(FieldId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// `Type.Name` for a static field.
    pub name: String,
    pub ty: TypeId,
    pub is_static: bool,
    pub is_readonly: bool,
    pub at_entry: EntryValue,
    pub home: Home,
    /// If its type depends on type arguments, the same field as it is declared. Two instances of
    /// that can be one location when either is open.
    pub template: Option<FieldId>,
    /// Its type has a type parameter or an unresolved part.
    pub is_open: bool,
}

/// What holds a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Home {
    /// An object or a type.
    Shared,
    Record,
    Cell,
}

/// What a counterexample may say about a field. A proof allows every field any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryValue {
    /// A caller can set it, so any value will do.
    Free,
    /// Its class may keep an invariant, so a counterexample must not depend on it.
    Hidden,
    /// It only ever holds the object that its initializer makes.
    Created { length: Option<i128> },
}
