//! The part of a program that a question can read: all that its identifiers lead to.
//!
//! It is found by walking what `serde` is shown, so a new instruction or field is covered as soon
//! as it can be stored.

use std::collections::BTreeMap;
use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};

use crate::{Function, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Table {
    Functions,
    Types,
    Fields,
    Strings,
}

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Each entry, with its rank in the order in which they were met.
    ranks: BTreeMap<(Table, usize), usize>,
}

impl Footprint {
    /// Also gives the contents as bytes. Those hold ranks for identifiers, and no source
    /// positions, so they change only if something in the footprint does.
    pub fn of(program: &Program, question: &impl Serialize) -> (Self, Vec<u8>) {
        let mut walk = Walk::default();
        walk.through(program, question).expect("the walk takes any value");
        (walk.footprint, walk.bytes)
    }
}

impl Program {
    /// A copy that panics when anything outside the footprint is read.
    pub fn confined_to(&self, footprint: Footprint) -> Self {
        let is_declared = |index| footprint.ranks.contains_key(&(Table::Functions, index));
        let functions = self.functions.iter().enumerate();
        let functions = functions
            .map(|(at, it)| if is_declared(at) { it.clone() } else { Function::default() });
        let mut copy = Self { functions: functions.collect(), ..Self::default() };
        (copy.types, copy.fields) = (self.types.clone(), self.fields.clone());
        (copy.strings, copy.footprint) = (self.strings.clone(), Some(footprint));
        copy
    }

    pub(crate) fn guard(&self, table: Table, index: usize) {
        let is_declared = |footprint: &Footprint| footprint.ranks.contains_key(&(table, index));
        debug_assert!(
            self.footprint.as_ref().is_none_or(is_declared),
            "footprint violation: entry {index} of {table:?} was read, and is not declared"
        );
    }
}

#[derive(Default)]
struct Walk {
    footprint: Footprint,
    met: Vec<(Table, usize)>,
    bytes: Vec<u8>,
    /// The next number is an identifier into this table.
    identifies: Option<Table>,
}

type Done = Result<(), Error>;

impl Walk {
    fn through(&mut self, program: &Program, question: &impl Serialize) -> Done {
        question.serialize(&mut *self)?;
        let mut next = 0;
        while let Some(&(table, index)) = self.met.get(next) {
            match table {
                Table::Functions => program.functions[index].serialize(&mut *self),
                Table::Types => program.types[index].serialize(&mut *self),
                Table::Fields => program.fields[index].serialize(&mut *self),
                Table::Strings => program.strings[index].serialize(&mut *self),
            }?;
            next += 1;
        }
        Ok(())
    }

    fn put(&mut self, bytes: &[u8]) -> Done {
        self.bytes.extend(bytes);
        Ok(())
    }

    /// Starts a value with parts, by its length or its variant.
    fn open(&mut self, number: usize) -> Opened<'_> {
        self.put(&(number as u64).to_le_bytes())?;
        Ok(Parts(Some(self)))
    }
}

type Name = &'static str;

macro_rules! numbers {
    ($($method:ident: $ty:ty),*) => {$(
        fn $method(self, value: $ty) -> Done {
            self.put(&value.to_le_bytes())
        }
    )*};
}

impl<'w> Serializer for &'w mut Walk {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Parts<'w>;
    type SerializeTuple = Parts<'w>;
    type SerializeTupleStruct = Parts<'w>;
    type SerializeTupleVariant = Parts<'w>;
    type SerializeMap = Parts<'w>;
    type SerializeStruct = Parts<'w>;
    type SerializeStructVariant = Parts<'w>;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u128: u128);
    numbers!(serialize_i128: i128, serialize_f32: f32, serialize_f64: f64);

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        self.identifies = match name {
            "FunctionId" => Some(Table::Functions),
            "TypeId" => Some(Table::Types),
            "FieldId" => Some(Table::Fields),
            "StringId" => Some(Table::Strings),
            _ => None,
        };
        value.serialize(self)
    }

    fn serialize_u64(self, value: u64) -> Done {
        let Some(table) = self.identifies.take() else { return self.put(&value.to_le_bytes()) };
        let entry = (table, value as usize);
        let rank = *self.footprint.ranks.entry(entry).or_insert_with(|| {
            self.met.push(entry);
            self.met.len() - 1
        });
        self.serialize_u64(rank as u64)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Opened<'w> {
        Ok(Parts((!matches!(name, "Site" | "Span")).then_some(self)))
    }

    fn serialize_bool(self, value: bool) -> Done {
        self.put(&[value.into()])
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.open(value.len())?;
        self.put(value)
    }

    fn serialize_none(self) -> Done {
        self.put(&[0])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.put(&[1])?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, variant: u32, _: Name) -> Done {
        self.open(variant as usize).map(drop)
    }

    fn serialize_newtype_variant<T>(self, _: Name, variant: u32, _: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        self.open(variant as usize)?.add(value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Opened<'w> {
        self.open(length.ok_or(Error)?)
    }

    fn serialize_map(self, length: Option<usize>) -> Opened<'w> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, _: usize) -> Opened<'w> {
        Ok(Parts(Some(self)))
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Opened<'w> {
        Ok(Parts(Some(self)))
    }

    fn serialize_tuple_variant(self, _: Name, variant: u32, _: Name, _: usize) -> Opened<'w> {
        self.open(variant as usize)
    }

    fn serialize_struct_variant(self, _: Name, variant: u32, _: Name, _: usize) -> Opened<'w> {
        self.open(variant as usize)
    }
}

/// The parts of a value. Without a walk, they are passed over.
struct Parts<'w>(Option<&'w mut Walk>);

type Opened<'w> = Result<Parts<'w>, Error>;

impl Parts<'_> {
    fn add<T: Serialize + ?Sized>(&mut self, part: &T) -> Done {
        self.0.as_deref_mut().map_or(Ok(()), |walk| part.serialize(walk))
    }
}

macro_rules! parts {
    ($($trait:ident { $($method:ident($($name:ty)?)),* })*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Done {
                self.add(part)
            })*

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}
