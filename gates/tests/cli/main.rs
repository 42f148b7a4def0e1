//! Tests of the real binary: a module per behaviour.

mod check;
mod corpus;
mod doctor;
mod fuzz;
mod generate;
mod project;
mod repro;
mod setup;
mod shell;
