//! The `gates` command. It is a library only for the sake of benchmarks, and promises nothing.

mod check;
mod cli;
mod completions;
mod config;
mod corpus;
mod determinism;
mod diff;
mod doctor;
mod error;
mod evidence;
mod exit;
mod fuzz;
mod generate;
mod help;
mod init;
mod inputs;
mod json;
mod markdown;
mod merge;
mod metamorph;
mod misuse;
mod mutations;
mod output;
mod package;
mod performance;
mod qualify;
mod report;
mod reviewed;
mod schema;
mod setup;
mod shell;
mod sources;
#[doc(hidden)]
pub mod stored_formats;
mod wording;
mod worker;

#[doc(hidden)]
pub use shell::main;
