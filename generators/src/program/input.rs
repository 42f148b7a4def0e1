//! The state that a run starts from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tree::Variable;

/// Values are kept by number, so an input still applies after a program has been edited: what the
/// program no longer has is ignored, and what the input lacks is zero or null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Parameter `n` of the entry is named `vn`.
    pub arguments: BTreeMap<Variable, Value>,
    /// Static field `n` is named `Sn`.
    pub statics: BTreeMap<usize, i128>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Null,
    /// An integer, a char, an enum, or a bool as 0 or 1.
    Scalar(i128),
    String(String),
    /// An instance of a class or struct, by field number.
    Record(BTreeMap<usize, Value>),
    Array(Vec<Value>),
    /// The very object that was passed for this earlier parameter.
    Alias(Variable),
    /// Some object. As an argument it is `new object()`. In a result it stands for what is not
    /// looked into: a value of type `object`, and a reference inside a record or an array.
    Object,
}
