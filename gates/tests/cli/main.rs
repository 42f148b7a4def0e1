//! Tests of the real binary: a module per behaviour.

mod check;
mod command_subject;
mod corpus;
mod determinism;
mod diff;
mod doctor;
mod fuzz;
mod generate;
mod init;
mod inputs;
mod mutations;
mod project;
mod qualify;
mod repro;
mod setup;
mod shell;
mod workflows;
