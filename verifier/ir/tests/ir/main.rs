//! The IR by itself.

mod footprint;
mod scalar;
