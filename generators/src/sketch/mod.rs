//! Random programs that are rich in declarations, kept as text.
//!
//! A [`Program`](crate::program::Program) can hold only what our own evaluator runs. A sketch may
//! hold any C#, because its truth comes from running it on .NET.

mod print;
mod reduce;
mod topics;

use arbitrary::Unstructured;
use serde::{Deserialize, Serialize};

pub use print::{Clause, Printed};

use crate::program::{Integer, Origin, Settings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    /// The symbols that the file defines.
    pub symbols: Vec<String>,
    pub declarations: Vec<Declaration>,
    pub probes: Vec<Probe>,
}

/// A type. None has a static field that a caller could assign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub head: String,
    pub members: Vec<String>,
}

/// A static method of `a` and `b`. Its statements add to `long r`, which it returns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
    /// The type of both parameters.
    pub ty: Integer,
    /// All that its precondition admits.
    pub inputs: Vec<[i128; 2]>,
    pub statements: Vec<String>,
    /// It is known to reach no static field and no lock, which a run alone cannot show.
    #[serde(default)]
    pub is_closed: bool,
}

/// What is to be compared with .NET.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Claims,
    Runs,
}

impl Sketch {
    /// `size` is roughly how many bytes it prints to.
    pub fn generate(origin: Origin, size: usize, purpose: Purpose) -> Self {
        let settings = Settings { size, claims: None };
        topics::write(&mut Unstructured::new(&origin.bytes(settings)), settings.size(), purpose)
    }

    pub fn probe_name(position: usize) -> String {
        format!("Run{position}")
    }
}
