//! Tests of the real binary: a module per behaviour.

mod analyzer_subject;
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
mod killed;
mod limits;
mod manual;
mod metamorph;
mod msbuild;
mod mutations;
mod performance;
#[path = "../../../oracles/tests/dotnet/planted/mod.rs"]
mod planted;
mod project;
mod qualify;
mod report;
mod repro;
mod setup;
mod shell;
mod worker;
mod workflows;
