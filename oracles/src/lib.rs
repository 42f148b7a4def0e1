//! Judges: the subjects under test, and the sources of truth that they are compared with.

pub mod differential;
pub mod dotnet;
pub mod frontend;
pub mod fuzz;
pub mod reference;
pub mod subject;
pub mod truth;
