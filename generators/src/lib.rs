//! Makes the inputs that the gates judge. Nothing here knows how they are judged.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod claims;
pub mod program;
pub mod reduce;
pub mod rewrites;
pub mod sketch;
