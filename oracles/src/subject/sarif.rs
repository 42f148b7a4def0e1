//! Reads the diagnostics of a SARIF 2.1.0 log.

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use sharpgate_csharp::syntax::Position;

use super::{Diagnostic, Location, Severity};

#[derive(Deserialize)]
struct Log {
    version: String,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    /// A log without them is that of a tool that did not get to analyse.
    results: Vec<Finding>,
    #[serde(default)]
    invocations: Vec<Invocation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    rule_id: String,
    level: Option<Level>,
    message: Message,
    #[serde(default)]
    locations: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    None,
    Note,
    Warning,
    Error,
}

#[derive(Deserialize)]
struct Message {
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Place {
    physical_location: Option<PhysicalLocation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Option<Region>,
}

#[derive(Deserialize)]
struct Artifact {
    uri: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
    start_column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

/// `folder` is where the tool ran. It is taken out of paths and messages.
pub(super) fn diagnostics(text: &str, folder: &str) -> Result<Vec<Diagnostic>, String> {
    let Log { version, runs } = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    if version != "2.1.0" {
        return Err(format!("its version is {version}, and only 2.1.0 is read"));
    }
    let failed = |run: &Run| run.invocations.iter().any(|it| !it.execution_successful);
    if runs.is_empty() || runs.iter().any(failed) {
        return Err("it tells of no successful run".to_owned());
    }
    let folder = format!("{folder}/");
    let diagnostic = |Finding { rule_id, level, message, locations }| Diagnostic {
        location: locations
            .into_iter()
            .find_map(|place: Place| place.physical_location)
            .map(|place| location(place, &folder)),
        id: rule_id,
        severity: match level {
            Some(Level::None | Level::Note) => Severity::Info,
            Some(Level::Warning) | None => Severity::Warning,
            Some(Level::Error) => Severity::Error,
        },
        message: message.text.replace(&folder, ""),
    };
    Ok(runs.into_iter().flat_map(|run| run.results).map(diagnostic).collect())
}

fn location(place: PhysicalLocation, folder: &str) -> Location {
    let uri = percent_decode_str(&place.artifact_location.uri).decode_utf8_lossy();
    let path = uri.strip_prefix("file://").unwrap_or(&uri);
    let path = path.strip_prefix(folder).unwrap_or(path);
    let file = path.strip_prefix("./").unwrap_or(path).to_owned();
    let Some(region) = place.region else {
        let start = Position { line: 1, column: 1 };
        return Location { file, start, end: start };
    };
    let start = Position { line: region.start_line, column: region.start_column.unwrap_or(1) };
    let end = Position {
        line: region.end_line.unwrap_or(start.line),
        column: region.end_column.unwrap_or(start.column),
    };
    Location { file, start, end }
}
