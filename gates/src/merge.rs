//! `gates merge`: finds the shards, and hands them to the gate that wrote them.

use std::path::{Path, PathBuf};

use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::fuzz::finding::entries;
use crate::output::Answer;
use crate::{fuzz, mutations};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The evidence file or JSON output of each shard, or the folders given to their --out
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let found = Vec::from_iter(args.shards.iter().map(|path| files(path)));
    let is_of_mutations = found.iter().flatten().flatten().any(|it| mutations::merge::is_shard(it));
    let files = found.into_iter().collect::<Result<Vec<_>>>().map(|files| files.concat());
    match is_of_mutations {
        true => mutations::merge::run(files, globals),
        false => fuzz::merge::run(&files?, globals),
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = entries(path)?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_gate = name.starts_with("fuzz-") || name.starts_with("mutations-");
        is_gate && name.contains("-shard-") && name.ends_with(".json")
    });
    match files.is_empty() {
        true => Err(Error::input(format!("{}: no shard's evidence is here", path.display()))),
        false => Ok(files),
    }
}
