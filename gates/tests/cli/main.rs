//! Tests of the real binary: a module per behaviour.

mod check;
mod corpus;
mod doctor;
mod generate;
mod project;
mod setup;
mod shell;
