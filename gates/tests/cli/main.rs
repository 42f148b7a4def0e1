//! Tests of the real binary: a module per behaviour.

mod check;
mod doctor;
mod project;
mod setup;
mod shell;
