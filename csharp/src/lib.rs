//! The C# front end: source text to syntax trees, bound trees and facts.
//!
//! It assumes that its input compiles, and says "don't know" wherever code that it cannot see
//! could change an answer.

mod constant;
pub mod facts;
mod primitive;
pub mod syntax;

pub use constant::Constant;
pub use primitive::Integer;
