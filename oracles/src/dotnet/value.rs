//! Values on their way into and out of .NET.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sharpgate_csharp::Integer;

/// Type names are C#'s, in full: `int`, `Shop.Order`, `Outer.Inner`, `string[]`, `Box<long>`.
///
/// An array or object is written out where it is first met, and is [`Value::Shared`] after that.
/// The order is result, receiver, arguments, statics, and inside a value it is depth first, with
/// fields by name. Ids that come from .NET count from zero in that order, so equal heaps give equal
/// values. Ids that go in are any distinct numbers.
///
/// A boxed or nullable value is the value itself. Strings and boxes have no identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Null,
    Bool(bool),
    /// `char` too.
    Integer(#[serde(with = "Keyword")] Integer, i128),
    /// Its bits.
    Float(u32),
    /// Its bits.
    Double(u64),
    Enum {
        type_name: String,
        value: i128,
    },
    /// UTF-16 code units.
    String(Vec<u16>),
    Array {
        id: u32,
        element_type: String,
        elements: Vec<Value>,
    },
    /// Built without a constructor, so a field that is left out is zero. Fields have the runtime's
    /// names, such as `<Count>k__BackingField`; one that a subclass hides is `Base.name`.
    Object {
        id: u32,
        type_name: String,
        fields: BTreeMap<String, Value>,
    },
    Struct {
        type_name: String,
        fields: BTreeMap<String, Value>,
    },
    Shared(u32),
    /// The type of a value that is not shown: a delegate, most library objects, an array of
    /// several dimensions, or anything past 32 levels or 262,144 items. It cannot be passed in.
    Opaque(String),
}

impl Value {
    pub fn int(value: i32) -> Self {
        Self::Integer(Integer::Int, value.into())
    }

    pub fn string(text: &str) -> Self {
        Self::String(text.encode_utf16().collect())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Integer", rename_all = "lowercase")]
enum Keyword {
    SByte,
    Byte,
    Short,
    UShort,
    Char,
    Int,
    UInt,
    Long,
    ULong,
}
