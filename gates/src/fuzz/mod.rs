//! `gates fuzz`, and the commands that work on its results: `repro`, `reduce` and `merge`.
//!
//! A campaign follows a [`plan`]. Its [`workers`] judge the cases, a [`tally`] adds them up, each
//! kind of [`finding`] is saved and reduced, and the [`report`] draws the verdict.

mod campaign;
mod files;
pub(crate) mod finding;
pub(crate) mod merge;
pub(crate) mod plan;
mod progress;
pub(crate) mod reduce;
mod replay;
mod report;
pub(crate) mod repro;
mod setting;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod workers;

use std::path::{Path, PathBuf};

use clap::value_parser;

use self::campaign::Campaign;
use self::plan::{Extent, Generation, ModeName, Plan, Shard};
pub(crate) use self::progress::Point;
use self::setting::{DotnetArgs, Setting};
pub(crate) use self::tally::Listed;
use crate::cli::Globals;
use crate::error::Result;
use crate::output::Answer;

/// Below the folder of `gates.toml`.
const REGRESSIONS: &str = "fuzz/regressions";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").required(true))]
pub(crate) struct Args {
    /// The oracle
    #[arg(long, value_enum)]
    mode: ModeName,
    /// Any number that fits in 64 bits without a sign
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Judge this many cases
    #[arg(long, group = "extent", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Start no new case after this long. Findings are reduced afterwards
    #[arg(long, group = "extent", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// Judge only part K of N of the cases, for `gates merge` to put together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Start no new case after the first finding
    #[arg(long, conflicts_with = "shard")]
    until_finding: bool,
    /// Roughly how long each program is, leaving its contracts aside
    #[arg(long, value_name = "BYTES", default_value_t = plan::default_size())]
    #[arg(value_parser = plan::size_parser())]
    size: usize,
    /// How many smaller programs to try for each finding
    #[arg(long, value_name = "N", default_value_t = plan::ATTEMPTS)]
    reduce_attempts: usize,
    /// The folder of pinned findings [default: fuzz/regressions, if the project has it]
    #[arg(long, value_name = "DIR")]
    regressions: Option<PathBuf>,
    #[command(flatten)]
    dotnet: DotnetArgs,
    #[command(flatten)]
    files: files::Args,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let extent = args.seconds.map_or(Extent::Cases(args.cases.unwrap_or(0)), Extent::Seconds);
    let generation = Generation::new(args.mode, args.seed, args.size);
    let &Args { reduce_attempts, until_finding, .. } = args;
    let plan = Plan { generation, extent, reduce_attempts, until_finding };
    report::with_evidence(&plan, args.shard, globals, |evidence| {
        let setting = Setting::new(globals)?.with_dotnet(args.mode, args.dotnet)?;
        setting.bind(evidence);
        let usual = Some(setting.root.join(REGRESSIONS)).filter(|folder| folder.exists());
        let pinned = match args.regressions.clone().or(usual) {
            Some(folder) => finding::read_pinned(&folder)?,
            None => Vec::new(),
        };
        let files = files::read(&args.files, args.mode, &setting, evidence)?;
        Campaign::new(&setting, &plan, args.shard).run(&pinned, files.as_ref())
    })
}

/// How many of the project's pinned findings a campaign in this mode replays.
pub(crate) fn pinned_count(root: &Path, mode: &str) -> Result<u64> {
    let folder = root.join(REGRESSIONS);
    let pinned = if folder.exists() { finding::read_pinned(&folder)? } else { Vec::new() };
    Ok(pinned.iter().filter(|it| it.record.generation.mode.name() == mode).count() as u64)
}
