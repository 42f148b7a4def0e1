//! Reads the diagnostics of a SARIF 2.1.0 log.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;
use sharpgate_csharp::syntax::Position;

use super::{Diagnostic, Location, Severity};

/// A result, with what a verifier may add in its `properties`.
pub(super) struct Reported {
    pub diagnostic: Diagnostic,
    pub reason: Option<String>,
    pub counterexample: Vec<(String, String)>,
}

/// Read first, since the other versions differ in shape too.
#[derive(Deserialize)]
struct Header {
    version: String,
}

#[derive(Deserialize)]
struct Log {
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    /// A log without them is that of a tool that did not get to analyse.
    results: Vec<Finding>,
    #[serde(default)]
    invocations: Vec<Invocation>,
    #[serde(default)]
    tool: Tool,
    #[serde(default)]
    artifacts: Vec<Listed>,
}

#[derive(Default, Deserialize)]
struct Tool {
    driver: Driver,
}

#[derive(Default, Deserialize)]
struct Driver {
    #[serde(default)]
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: Option<String>,
    default_configuration: Option<Configuration>,
}

#[derive(Deserialize)]
struct Configuration {
    level: Option<Level>,
}

#[derive(Deserialize)]
struct Listed {
    location: Option<Artifact>,
}

#[derive(Deserialize)]
struct Suppression {
    status: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    rule_id: Option<String>,
    rule: Option<Rule>,
    rule_index: Option<i64>,
    kind: Option<String>,
    level: Option<Level>,
    message: Message,
    #[serde(default)]
    locations: Vec<Place>,
    suppressions: Option<Vec<Suppression>>,
    #[serde(default)]
    properties: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Deserialize)]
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
    uri: Option<String>,
    index: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
    start_column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

/// The results that are not suppressed. `folder` is where the tool ran, and is taken out of paths
/// and messages. An error continues "its SARIF".
pub(super) fn results(text: &str, folder: &str) -> Result<Vec<Reported>, String> {
    let malformed = |cause| format!("is malformed: {cause}");
    let Header { version } = serde_json::from_str(text).map_err(malformed)?;
    if version != "2.1.0" {
        return Err(format!("is of version {version}, and only 2.1.0 is read"));
    }
    let Log { runs } = serde_json::from_str(text).map_err(malformed)?;
    let failed = |run: &Run| run.invocations.iter().any(|it| !it.execution_successful);
    if runs.is_empty() || runs.iter().any(failed) {
        return Err("is not usable: it tells of no successful run".to_owned());
    }
    let all = runs.iter().flat_map(|run| run.results.iter().map(move |result| (run, result)));
    all.filter(|(_, result)| !result.is_suppressed())
        .map(|(run, result)| result.read(run, folder).map_err(|why| format!("is malformed: {why}")))
        .collect()
}

/// The folder has a new name in every run.
pub(super) fn without_folder(text: &str, folder: &str) -> String {
    text.replace(&format!("{folder}/"), "").replace(folder, ".")
}

fn at<T>(items: &[T], index: Option<i64>) -> Option<&T> {
    items.get(usize::try_from(index?).ok()?)
}

impl Finding {
    /// The compiler, for one, also logs what a `#pragma` has switched off.
    fn is_suppressed(&self) -> bool {
        let holds = |it: &Suppression| it.status.as_deref().is_none_or(|it| it == "accepted");
        self.suppressions.iter().flatten().any(holds)
    }

    fn read(&self, run: &Run, folder: &str) -> Result<Reported, &'static str> {
        let rules = &run.tool.driver.rules;
        let referred = self.rule.as_ref().or(at(rules, self.rule_index));
        let id = self.rule_id.as_ref().or(referred.and_then(|rule| rule.id.as_ref()));
        let id = id.ok_or("a result names no rule")?;
        let rule = rules.iter().find(|rule| rule.id.as_ref() == Some(id));
        let usual = match self.kind.as_deref() {
            None | Some("fail") => rule.and_then(|rule| rule.default_configuration.as_ref()?.level),
            Some(_) => Some(Level::None),
        };
        let place = self.locations.iter().find_map(|place| place.physical_location.as_ref());
        let diagnostic = Diagnostic {
            location: place.map(|place| location(place, run, folder)).transpose()?,
            id: id.clone(),
            severity: match self.level.or(usual) {
                Some(Level::None | Level::Note) => Severity::Info,
                Some(Level::Warning) | None => Severity::Warning,
                Some(Level::Error) => Severity::Error,
            },
            message: without_folder(&self.message.text, folder),
        };
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let inputs = self.properties.get("counterexample").and_then(Value::as_object);
        let inputs = inputs.into_iter().flatten().map(|(name, value)| (name.clone(), text(value)));
        let reason = self.properties.get("reason").map(text);
        Ok(Reported { diagnostic, reason, counterexample: inputs.collect() })
    }
}

fn location(place: &PhysicalLocation, run: &Run, folder: &str) -> Result<Location, &'static str> {
    let Artifact { uri, index } = &place.artifact_location;
    let listed = || at(&run.artifacts, *index)?.location.as_ref()?.uri.as_ref();
    let uri = uri.as_ref().or_else(listed).ok_or("a location names no file")?;
    let uri = percent_decode_str(uri).decode_utf8_lossy();
    let path = uri.strip_prefix("file://").unwrap_or(&uri);
    let path = path.strip_prefix(&format!("{folder}/")).unwrap_or(path);
    let file = path.strip_prefix("./").unwrap_or(path).to_owned();
    let Some(region) = &place.region else {
        let start = Position { line: 1, column: 1 };
        return Ok(Location { file, start, end: start });
    };
    let start = Position { line: region.start_line, column: region.start_column.unwrap_or(1) };
    let end = Position {
        line: region.end_line.unwrap_or(start.line),
        column: region.end_column.unwrap_or(start.column),
    };
    Ok(Location { file, start, end })
}
