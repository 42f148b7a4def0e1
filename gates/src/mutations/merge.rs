//! `gates merge`, for the shards of a mutation run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::project::Project;
use super::report::{Report, Scope, with_evidence};
use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::exit::Status;
use crate::fuzz::plan::Shard;
use crate::json::read_json;
use crate::output::Answer;
use crate::schema::SchemaVersion;

/// The fields around a report. A run that did not finish has nothing else.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "schema_version")]
    _version: SchemaVersion<1>,
    status: Status,
    gate: Option<String>,
    scope: Option<Scope>,
}

/// Whether the file is a mutation run's evidence or JSON output.
pub(crate) fn is_shard(file: &Path) -> bool {
    read_json::<Header>(file)
        .is_ok_and(|it| it.scope.is_some() || it.gate.is_some_and(|it| it.starts_with("mutations")))
}

/// Trouble in finding the files must withdraw the earlier evidence too.
pub(crate) fn run(files: Result<Vec<PathBuf>>, globals: &Globals) -> Result<Answer> {
    let known = files.iter().flatten().find_map(|file| read_json::<Header>(file).ok()?.scope);
    let scope = Scope { detect_with: known.and_then(|it| it.detect_with), ..Scope::default() };
    with_evidence(scope, globals, |evidence| {
        evidence.mark_merged();
        let files = files?;
        let shards = complete(&files)?;
        let first = &shards[0].2;
        let commit = first.exported.as_deref().ok_or(Error::input("the shards name no commit"))?;
        let project = Project::open(globals, Some(commit))?;
        project.bind(evidence)?;
        let mut merged = Report::new(&project, scope, &[], &first.runner_sha256)?;
        for (file, shard, report) in shards {
            let refusal = |why: String| Error::input(format!("{}: {why}", file.display()));
            if let Some(what) = report.mismatch(&merged) {
                return Err(refusal(format!("it was run with another {what}")));
            }
            let planned = project.select(&[], Scope { shard: Some(shard), ..scope })?;
            let mut planned = Vec::from_iter(planned.iter().map(|it| &it.name));
            planned.sort();
            if !report.mutations.iter().map(|it| &it.name).eq(planned) {
                return Err(refusal(format!("its mutants are not those of shard {shard}")));
            }
            report.mutations.into_iter().for_each(|judged| merged.add(judged));
        }
        Ok(merged)
    })
}

/// The shards in order, if each is there once.
fn complete(files: &[PathBuf]) -> Result<Vec<(&Path, Shard, Report)>> {
    let mut by_number = BTreeMap::<u32, (&Path, Shard, Report)>::new();
    let mut count = 1;
    for file in files {
        let (shard, report) = read(file)?;
        let rival =
            by_number.values().find(|it| it.1.number == shard.number || it.1.of != shard.of);
        if let Some((other, its_shard, _)) = rival {
            let (other, file) = (other.display(), file.display());
            return Err(Error::input(format!(
                "{other} is shard {its_shard}, and {file} is {shard}"
            )));
        }
        by_number.insert(shard.number, (file, shard, report));
        count = shard.of;
    }
    match (1..=count).find(|number| !by_number.contains_key(number)) {
        Some(number) => Err(Error::infrastructure(format!("shard {number}/{count} is missing"))),
        None => Ok(by_number.into_values().collect()),
    }
}

fn read(file: &Path) -> Result<(Shard, Report)> {
    let refusal = |why: &str| Error::input(format!("{}: {why}", file.display()));
    let header: Header = read_json(file)?;
    if !is_shard(file) {
        return Err(refusal("it is not of a mutation run; merge one gate at a time"));
    }
    if header.status == Status::Incomplete {
        let file = file.display();
        return Err(Error::infrastructure(format!("{file}: it did not finish; run it again")));
    }
    let mut report: Report = read_json(file)?;
    if !report.seal() || report.exit().status() != header.status {
        return Err(refusal("it was altered after its run"));
    }
    Ok((report.scope.shard.ok_or_else(|| refusal("it was not run with --shard"))?, report))
}
