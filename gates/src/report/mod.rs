//! `gates report`: the evidence, for people and for CI.

use crate::cli::Globals;
use crate::error::Result;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args, globals: &Globals) -> Result<Answer> {
    crate::qualify::run(globals)
}
