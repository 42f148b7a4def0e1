//! `gates completions`: the script with which a shell completes commands and options.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::cli::Cli;
use crate::exit::Exit;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_enum)]
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gates", &mut script);
    let script = String::from_utf8_lossy(&script);
    Answer::new(Exit::Passed, &json!({ "script": script }), &script)
}
