//! The IR by itself.

mod scalar;
