//! `gates repro` for a pair: analyses the two saved sides again.

use std::path::Path;

use serde_json::json;
use sharpgate_csharp::syntax::Span;
use sharpgate_oracles::dotnet::{Analysis, Analyst, Analyzers, Changes, Focus, Sdk};

use super::edit::overlaps;
use super::matching::{Direction, spot};
use super::rules::Rules;
use super::saved::{Record, Saved};
use crate::cli::Globals;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::inputs;
use crate::output::Answer;

pub(crate) fn run(folder: &Path, globals: &Globals) -> Result<Answer> {
    let saved = Saved::read(folder)?;
    let Record { rule, rewrite, direction, file, .. } = &saved.record;
    let config = Config::find(globals.config.as_deref())?.filter(|_| saved.record.configured);
    let sources = match config.map(|it| it.analyzers()).transpose()?.flatten() {
        Some(configured) => configured.sources,
        None => inputs::built(saved.record.analyzers.clone())?,
    };
    let sdk = Sdk::find().map_err(Error::infrastructure)?;
    let mut analyst = Analyst::start(&sdk, &Analyzers { sources, rules: Vec::new() })?;
    let (exit, verdict, findings) = match reproduces(&mut analyst, &saved)? {
        true => {
            let finding =
                json!({ "rule": rule, "rewrite": rewrite, "direction": direction, "file": file });
            (Exit::Failed, format!("It reproduces: {rule} {direction}."), vec![finding])
        }
        false => (Exit::Passed, format!("No finding: {rule} treats both alike."), Vec::new()),
    };
    Ok(Answer::new(exit, &json!({ "findings": findings }), format!("{}\n{verdict}", saved.diff())))
}

pub(super) fn reproduces(analyst: &mut Analyst, saved: &Saved) -> Result<bool> {
    let Record { rule, direction, moved, .. } = &saved.record;
    let loaded = analyst.analyzers().to_vec();
    if Rules(&loaded).get(rule).is_none() && *direction != Direction::Crash {
        return Err(Error::input(format!("no analyzer has the rule {rule} any more")));
    }
    let analyzers = Rules(&loaded).behind(rule);
    let mut sides = Vec::<Analysis>::new();
    for unit in saved.units()? {
        let focus = Focus { analyzers: Some(&analyzers), scope: None };
        let mut analysis = analyst.analyze(&unit, &Changes::new(), focus)?;
        if let Some(error) = analysis.error(&unit) {
            return Err(Error::input(format!("{}/{error}", saved.folder.display())));
        }
        // A fix that turns a difference into a crash is no fix.
        if !analysis.crashes.is_empty() {
            return Ok(true);
        }
        analysis.diagnostics.retain(|it| it.id == *rule && !it.suppressed);
        sides.push(analysis);
    }
    let (has, lacks) = if *direction == Direction::Vanished { (0, 1) } else { (1, 0) };
    let fires_at = |side: usize, (file, start, end)| {
        let mut spots = sides[side].diagnostics.iter().filter_map(spot);
        spots.any(|it| it.0 == file && overlaps(it.1, Span { start, end }))
    };
    Ok(match moved {
        _ if *direction == Direction::Crash => false,
        Some(spots) => fires_at(has, spots[has]) && !fires_at(lacks, spots[lacks]),
        None => sides[has].diagnostics.len() > sides[lacks].diagnostics.len(),
    })
}
