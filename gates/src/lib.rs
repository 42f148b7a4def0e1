//! The `gates` command. It is a library only for the sake of benchmarks, and promises nothing.

mod check;
mod cli;
mod error;
mod exit;
mod output;
mod shell;

#[doc(hidden)]
pub use shell::main;
