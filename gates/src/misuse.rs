//! What can still be read of a command line that does not parse.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser};

use crate::cli::{Cli, Format};

/// The options that say where an answer is expected.
#[derive(Default, Parser)]
#[command(no_binary_name = true)]
pub(crate) struct Misuse {
    #[arg(skip)]
    pub is_of_check: bool,
    #[arg(skip)]
    pub is_of_report: bool,
    #[arg(long)]
    pub config: Option<PathBuf>,
    #[arg(long)]
    pub out: Option<PathBuf>,
    #[arg(long)]
    pub format: Option<Format>,
    #[arg(long)]
    pub sarif: Option<PathBuf>,
    #[arg(long)]
    pub publish: Option<PathBuf>,
}

impl Misuse {
    pub(crate) fn of(arguments: impl Iterator<Item = OsString>) -> Self {
        let words = Vec::from_iter(arguments.take_while(|it| it != "--"));
        let mut misuse = Self::default();
        // clap stops at the first mistake, so it gets each word and each pair by itself.
        for option in words.windows(1).chain(words.windows(2)) {
            misuse.try_update_from(option).ok();
        }
        let understood = Cli::command().ignore_errors(true).try_get_matches_from(&words).ok();
        let is_of = |name: &str| match understood.as_ref().and_then(|it| it.subcommand_name()) {
            Some(command) => command == name,
            None => words.iter().any(|it| it == name),
        };
        (misuse.is_of_check, misuse.is_of_report) = (is_of("check"), is_of("report"));
        misuse
    }
}
