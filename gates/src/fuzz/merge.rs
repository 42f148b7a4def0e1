//! `gates merge`, for the shards of a campaign.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use sharpgate_generators::program::GENERATOR_VERSION;

use super::campaign::Campaign;
use super::plan::Shard;
use super::report::{Report, with_evidence};
use super::setting::{DotnetArgs, Setting};
use super::tally::Tally;
use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::exit::Status;
use crate::json::read_json;
use crate::output::Answer;
use crate::schema::SchemaVersion;

/// The fields around a report. Only evidence has the last three.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "schema_version")]
    _version: SchemaVersion<1>,
    status: Status,
    finished: Option<bool>,
    commit: Option<Value>,
    binary: Option<Value>,
}

struct Piece {
    file: PathBuf,
    header: Header,
    report: Report,
    shard: Shard,
    tally: Tally,
}

/// Why the file is not a whole shard of a campaign.
pub(crate) fn fault_of(file: &Path) -> Option<Error> {
    read(file).err()
}

/// The `sound` shard tells whose evidence to withdraw, even after trouble in finding the files.
pub(crate) fn run(sound: &Path, files: Result<Vec<PathBuf>>, globals: &Globals) -> Result<Answer> {
    let plan = &read(sound)?.report.plan;
    with_evidence(plan, None, globals, |evidence| {
        evidence.mark_merged();
        let pieces = complete(files?.iter().map(|file| read(file)).collect::<Result<_>>()?)?;
        pieces.iter().for_each(|piece| evidence.bind_shard(&piece.file));
        let first = &pieces[0].report;
        let setting = Setting::new(globals)?;
        setting.bind(evidence);
        // The findings are made and reduced again here, which takes the shards' tools.
        let has_findings = pieces.iter().any(|piece| !piece.tally.groups.is_empty());
        let needer = (first.dotnet && has_findings).then_some("merging these findings");
        let setting = setting.with_sdk(needer, DotnetArgs { no_dotnet: needer.is_none() })?;
        let mut versions = setting.versions();
        versions
            .extend(first.versions.get_key_value("dotnet").map(|it| (it.0.clone(), it.1.clone())));
        if versions != first.versions || plan.generation.generator_version != GENERATOR_VERSION {
            return Err(Error::input("the shards were run by another version, or subject"));
        }
        let (dotnet, mut tally) = (first.dotnet, Tally::default());
        pieces.into_iter().for_each(|piece| tally.merge(piece.tally));
        Ok(Report {
            versions,
            dotnet,
            ..Campaign::new(&setting, plan, None).conclude(tally, None)?
        })
    })
}

fn read(file: &Path) -> Result<Piece> {
    let refusal = |why: &str| Error::input(format!("{}: {why}", file.display()));
    let header: Header = read_json(file)?;
    if header.status == Status::Incomplete || header.finished == Some(false) {
        let file = file.display();
        return Err(Error::infrastructure(format!("{file}: it did not finish; run it again")));
    }
    let mut report: Report = read_json(file)?;
    let is_intact = report.seal() && report.exit().status() == header.status;
    let part = report.shard.take().ok_or_else(|| refusal("it was not run with --shard"))?;
    if !is_intact || part.part.share(report.plan.extent).is_some_and(|it| it != part.tally.cases())
    {
        return Err(refusal("it was altered after its run"));
    }
    Ok(Piece { file: file.to_owned(), header, report, shard: part.part, tally: part.tally })
}

/// The shards in order, if they are those of one campaign and each is there once.
fn complete(pieces: Vec<Piece>) -> Result<Vec<Piece>> {
    let mut by_number = BTreeMap::<u32, Piece>::new();
    let count = pieces[0].shard.of;
    for piece in pieces {
        let conflict = |other: &Piece, why: String| {
            Error::input(format!("{} and {} {why}", other.file.display(), piece.file.display()))
        };
        if let Some((other, what)) =
            by_number.values().find_map(|it| Some((it, mismatch(it, &piece)?)))
        {
            return Err(conflict(other, format!("are not of one campaign: they differ in {what}")));
        }
        if let Some(other) = by_number.get(&piece.shard.number) {
            return Err(conflict(other, format!("are both shard {}", piece.shard)));
        }
        by_number.insert(piece.shard.number, piece);
    }
    match (1..=count).find(|number| !by_number.contains_key(number)) {
        Some(number) => Err(Error::infrastructure(format!("shard {number}/{count} is missing"))),
        None => Ok(by_number.into_values().collect()),
    }
}

fn mismatch(a: &Piece, b: &Piece) -> Option<&'static str> {
    let differ = |a: &Option<Value>, b: &Option<Value>| a.is_some() && b.is_some() && a != b;
    let aspects = [
        (a.report.plan.generation.mode != b.report.plan.generation.mode, "mode"),
        (a.report.plan.generation.seed != b.report.plan.generation.seed, "seed"),
        (a.report.plan != b.report.plan, "options"),
        (a.shard.of != b.shard.of, "the number of shards"),
        (a.report.versions != b.report.versions, "tool versions"),
        (differ(&a.header.commit, &b.header.commit), "commit"),
        (differ(&a.header.binary, &b.header.binary), "the gates binary"),
    ];
    aspects.into_iter().find_map(|(differs, what)| differs.then_some(what))
}
