//! Judges: the subjects under test, and the sources of truth that they are compared with.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod confirm;
pub mod differential;
#[expect(clippy::disallowed_methods, reason = "it finds the SDK on this machine")]
pub mod dotnet;
pub mod frontend;
pub mod fuzz;
pub mod reference;
pub mod subject;
pub mod truth;
