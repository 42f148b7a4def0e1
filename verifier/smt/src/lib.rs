//! The IR as bit-vector formulas.
//!
//! A callable is executed symbolically into our own terms. Z3 only sees those, and each model
//! that it returns is checked by evaluating them again without it.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod bit_vectors;
mod classes;
mod contracts;
mod control;
mod encoder;
mod encoding;
mod exceptions;
mod instructions;
mod integers;
mod invariants;
#[cfg(test)]
mod laws;
mod memory;
mod origins;
pub mod pin;
mod products;
mod query;
mod scalar;
mod solver;
mod stores;
mod term;
mod transcript;
mod witness;

pub use contracts::Promises;
pub use encoder::{encode, encode_inductively};
pub use encoding::{Encoding, Evaluation, Event, Happening, Mode, Touch};
pub use invariants::Candidate;
pub use origins::Origins;
pub use solver::{Answer, Budget, Solver};
pub use term::{Model, Term, Terms};
pub use transcript::Transcript;
pub use witness::Witness;
