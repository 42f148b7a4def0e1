//! The `gates` command. It is a library only for the sake of benchmarks, and promises nothing.

mod check;
mod cli;
mod doctor;
mod error;
mod exit;
mod generate;
mod output;
mod setup;
mod shell;

#[doc(hidden)]
pub use shell::main;
