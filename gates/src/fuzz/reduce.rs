//! `gates reduce`: shrinks a stored finding.

use std::path::PathBuf;

use super::finding::{Stored, folder_name};
use super::plan::ATTEMPTS;
use super::repro::Replay;
use super::setting::DotnetArgs;
use crate::cli::Globals;
use crate::error::Result;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A finding's folder. It is reduced in place, unless --out says where to put the result
    finding: PathBuf,
    /// How many smaller programs to try
    #[arg(long, value_name = "N", default_value_t = 10 * ATTEMPTS)]
    attempts: usize,
    #[command(flatten)]
    dotnet: DotnetArgs,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let original = Stored::read(&args.finding)?;
    let setting = original.setting(globals, args.dotnet)?;
    let mut stored = original.clone();
    if let Some(out) = &globals.out {
        stored.folder = out.join(folder_name(&stored.record.finding.signature));
    }
    let findings =
        setting.with_tools(|tools| match stored.reduce(args.attempts, &setting, tools)? {
            true => Ok(vec![stored.list(&stored.record.finding)]),
            false => original.replay(tools),
        })?;
    Ok(Replay::of(stored.source(), &setting, findings).answer())
}
