//! The C# front end: source text to syntax trees, bound trees and facts.
//!
//! It assumes that its input compiles, and says "don't know" wherever code that it cannot see
//! could change an answer.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

#[doc(hidden)]
pub mod bind;
#[doc(hidden)]
pub mod census;
mod constant;
pub mod details;
pub mod facts;
mod primitive;
#[doc(hidden)]
pub mod symbols;
pub mod syntax;

pub use constant::Constant;
pub use primitive::Integer;
pub use symbols::{Compilation, Referenced};
