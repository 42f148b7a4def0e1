//! Makes the inputs that the gates judge. Nothing here knows how they are judged.

pub mod claims;
pub mod program;
pub mod reduce;
pub mod rewrites;
