//! What to run, and what to observe.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Value;

/// One file, compiled as a library with no symbols defined and unchecked arithmetic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Program {
    pub source: String,
    /// Each starts from fresh static state.
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    /// The type that declares the method, spelled as in [`Value`].
    pub type_name: String,
    /// The runtime's name, of any accessibility: `Add`, `get_Count`, `op_Addition`, `.ctor`.
    /// Where the arguments fit several overloads, add the parameter types: `Add(int, long)`.
    pub method: String,
    pub receiver: Option<Value>,
    pub arguments: Arguments,
    /// Static fields to set before the call, as `Type.field`.
    pub statics: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Arguments {
    /// One for each parameter, of its very type. A by-reference parameter gets a variable of its own.
    Values(Vec<Value>),
    /// As between a call's parentheses, one for each parameter: `1, new Square(), ref Cells.A`.
    /// The program then needs a compilation of its own.
    Text(String),
}

impl Call {
    pub fn with_values(type_name: &str, method: &str, arguments: Vec<Value>) -> Self {
        Self::new(type_name, method, Arguments::Values(arguments))
    }

    pub fn with_text(type_name: &str, method: &str, arguments: &str) -> Self {
        Self::new(type_name, method, Arguments::Text(arguments.to_owned()))
    }

    fn new(type_name: &str, method: &str, arguments: Arguments) -> Self {
        let (type_name, method) = (type_name.to_owned(), method.to_owned());
        Self { type_name, method, receiver: None, arguments, statics: BTreeMap::new() }
    }
}

/// Each flag fills the matching part of [`super::Ran`]. Only `trace` involves a changed program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Options {
    pub debug: bool,
    pub release: bool,
    /// Whether the debug and release executions report their final state.
    pub state: bool,
    pub allocation: bool,
    /// Contracts and locks. It costs one more compilation for each program.
    pub trace: bool,
}

impl Options {
    /// What a differential test compares.
    pub const BOTH_BUILDS: Self =
        Self { debug: true, release: true, state: true, allocation: false, trace: false };
    /// What decides a claim.
    pub const CLAIMS: Self =
        Self { debug: true, release: false, state: true, allocation: true, trace: true };
}
