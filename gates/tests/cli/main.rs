//! Tests of the real binary: a module per behaviour.

mod project;
mod shell;
