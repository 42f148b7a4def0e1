//! Judges: the subjects under test, and the sources of truth that they are compared with.

pub mod dotnet;
pub mod fuzz;
pub mod reference;
pub mod subject;
pub mod truth;
