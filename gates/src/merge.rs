//! `gates merge`: finds the shards, and hands them to the gate that wrote them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::evidence::{Evidence, Stored};
use crate::fuzz::finding::entries;
use crate::output::Answer;
use crate::{config, fuzz, mutations};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The evidence file or JSON output of each shard, or the folders given to their --out
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let found = Vec::from_iter(args.shards.iter().map(|path| files(path)));
    let present = Vec::from_iter(found.iter().flatten().flatten().cloned());
    let files = found.into_iter().collect::<Result<Vec<_>>>().map(|files| files.concat());
    if present.iter().any(|it| mutations::merge::is_shard(it)) {
        return mutations::merge::run(files, globals);
    }
    if let Some(sound) = present.iter().find(|it| fuzz::merge::fault_of(it).is_none()) {
        return fuzz::merge::run(sound, files, globals);
    }
    let error = files.err().or_else(|| fuzz::merge::fault_of(&present[0]));
    let error = error.expect("there is a path, and it gave no good shard");
    withdraw(&present, &error, globals)?;
    Err(error)
}

/// With no shard to read, the files' names tell whose evidence must not outlive this run. If they
/// do not, it may be that of any earlier merge.
fn withdraw(files: &[PathBuf], error: &Error, globals: &Globals) -> Result<()> {
    let root = &config::project_root(globals.config.as_deref());
    let out = globals.out.as_deref();
    let mut gates = BTreeSet::from_iter(files.iter().filter_map(|file| gate_of(file)));
    if gates.is_empty() {
        let earlier = entries(&Evidence::folder_of(out, root)).unwrap_or_default();
        let stored = earlier.iter().filter_map(|file| Stored::read(file).ok());
        gates.extend(stored.filter(|it| it.merged).map(|it| it.gate));
    }
    for gate in gates.iter().filter(|gate| Evidence::path_of(gate, out, root).exists()) {
        Evidence::begin(gate, out, root)?.abandon(error.clone());
    }
    Ok(())
}

/// `None` unless the file is named as a shard's evidence is.
fn gate_of(file: &Path) -> Option<String> {
    let (gate, _) = file.file_name()?.to_str()?.strip_suffix(".json")?.split_once("-shard-")?;
    (gate.starts_with("fuzz-") || gate.starts_with("mutations")).then(|| gate.to_owned())
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = entries(path)?;
    files.retain(|file| gate_of(file).is_some());
    match files.is_empty() {
        true => Err(Error::input(format!("{}: no shard's evidence is here", path.display()))),
        false => Ok(files),
    }
}
