//! The one IR that every claim is a question about, and its interpreter.
//!
//! A function is a control-flow graph over typed registers. Widths are exact, arithmetic wraps,
//! and every implicit exception is an explicit branch to a `Throw`. A block can have a handler, which
//! takes whatever is thrown in it.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod effect;
mod footprint;
mod function;
mod heap;
mod interpreter;
mod program;
mod recipe;
pub mod scalar;
mod schedule;
mod summary;

pub use effect::{Basis, Behaviour, Effect, Origin, Use};
pub use footprint::Footprint;
pub use function::*;
pub use heap::{
    FILLER, Heap, MAXIMUM_ARRAY_LENGTH, MAXIMUM_STRING_LENGTH, Object, ObjectId, Value,
};
pub use interpreter::{Exit, Machine, Stop, Truth};
pub use program::*;
pub use recipe::{Making, Recipe, Trial};
pub use schedule::{Step, schedule};
pub use summary::{Store, Summaries, Summary};
