//! The one IR that every claim is a question about, and its interpreter.
//!
//! A function is a control-flow graph over typed registers. Widths are exact, arithmetic wraps,
//! and every implicit exception is an explicit branch to a `Throw`. There are no handlers: an
//! exception leaves every caller.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod footprint;
mod heap;
mod interpreter;
mod program;
pub mod scalar;
mod schedule;
mod summary;

pub use footprint::Footprint;
pub use heap::{Heap, MAXIMUM_ARRAY_LENGTH, MAXIMUM_STRING_LENGTH, Object, ObjectId, Value};
pub use interpreter::{Exit, Machine, Stop, Truth};
pub use program::*;
pub use schedule::{Step, schedule};
pub use summary::{Store, Summaries, Summary};
