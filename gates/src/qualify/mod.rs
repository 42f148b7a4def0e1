//! `gates qualify`: may this commit ship? It runs no gate, and only reads their evidence.

mod coverage;
mod inputs;
mod report;

use std::collections::BTreeSet;
use std::path::Path;

use sharpgate_oracles::fuzz::MODES;

use self::report::{Finding, Report, Standing};
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::Result;
use crate::evidence::{Evidence, Stored};
use crate::exit::Status;
use crate::output::Answer;

const GATE: &str = "qualify";

pub(crate) fn run(globals: &Globals) -> Result<Answer> {
    let config = config::locate(globals.config.as_deref());
    let root = config.as_deref().map_or(Path::new(""), config::root_of).to_owned();
    let out = globals.out.as_deref();
    if let (Err(error), false) = (&config, Evidence::path_of(GATE, out, &root).exists()) {
        return Err(error.clone());
    }
    Evidence::begin(GATE, out, &root)?.record(|evidence| {
        let report = judge(&Config::load(&config?)?, out, evidence)?;
        Ok((Answer::new(report.exit(), &report, report.text(evidence.path())), report))
    })
}

fn judge(config: &Config, out: Option<&Path>, evidence: &mut Evidence) -> Result<Report> {
    let identity = config.subject()?.identity();
    let subject = serde_json::json!(identity);
    evidence.bind_subject(identity);
    evidence.bind_file(&config.path, &config.text);
    let mut report = Report { tree: evidence.tree_problem(), gates: Vec::new() };
    for gate in required(config)? {
        let path = Evidence::path_of(&gate, out, config.root());
        let stored = read(&gate, &path);
        let problem = match &stored {
            Ok(stored) => {
                let stale = evidence.staleness_of(stored).or_else(|| {
                    (stored.subject != subject && !stored.subject.is_null())
                        .then(|| "it judged another subject".to_owned())
                });
                problem(config, stored, stale.or_else(|| inputs::changed(config, stored)))?
            }
            Err(problem) => Some(problem.clone()),
        };
        report.gates.push(Finding::new(gate, &path, stored.ok(), problem));
    }
    Ok(report)
}

/// Never empty.
fn required(config: &Config) -> Result<Vec<String>> {
    let drills = ["run", "torture", "converge"].map(|it| format!("determinism-{it}"));
    let campaigns = MODES.iter().map(|mode| format!("fuzz-{}", mode.name()));
    let all = ["corpus".to_owned()].into_iter().chain(drills).chain(campaigns);
    let mut all = Vec::from_iter(all.chain(["mutations".to_owned()]));
    all.extend((!config.has_command_subject()).then(|| "performance".to_owned()));
    let Some(gates) = &config.qualify.gates else { return Ok(all) };
    let names = gates.get_ref();
    let problem = match names.iter().find(|name| !all.contains(name)) {
        Some(name) => format!("there is no gate {name:?}"),
        None if names.is_empty() => "no gate is required".to_owned(),
        None if BTreeSet::from_iter(names).len() < names.len() => "a gate is repeated".to_owned(),
        None => return Ok(names.clone()),
    };
    Err(config.error_at(gates, format!("{problem}; choose from {}", all.join(", "))))
}

type Problem = (Standing, String);

fn read(gate: &str, path: &Path) -> Result<Stored, Problem> {
    if !path.exists() {
        let entries = path.parent().and_then(|folder| folder.read_dir().ok());
        let is_shard = |name: &str| name.starts_with(&format!("{gate}-shard-"));
        let mut entries = entries.into_iter().flatten().flatten();
        return Err(match entries.any(|it| is_shard(&it.file_name().to_string_lossy())) {
            true => (Standing::Partial, "there are only shards; run `gates merge`".to_owned()),
            false => (Standing::Missing, format!("there is no {}", path.display())),
        });
    }
    match Stored::read(path) {
        Ok(stored) if stored.gate == gate => Ok(stored),
        Ok(other) => Err((Standing::Altered, format!("it is the evidence of {}", other.gate))),
        Err(why) => Err((Standing::Altered, why)),
    }
}

fn problem(config: &Config, stored: &Stored, stale: Option<String>) -> Result<Option<Problem>> {
    Ok(match (stored.status, stale) {
        _ if !stored.finished => {
            let cause = stored.error.as_deref().and_then(|error| error.lines().next());
            let cause = cause.unwrap_or("it was killed, or is still running");
            Some((Standing::Partial, format!("the run did not finish: {cause}")))
        }
        (_, Some(why)) => Some((Standing::Stale, why)),
        (Status::Failed, _) => Some((Standing::Failed, "the gate failed".to_owned())),
        (Status::Incomplete, _) => Some((Standing::Partial, "the run was cut short".to_owned())),
        (Status::Passed, _) => coverage::gap(config, stored)?.map(|why| (Standing::Partial, why)),
    })
}
