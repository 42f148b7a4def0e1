//! `gates qualify`: may this commit ship? It runs no gate, and only reads their evidence.

mod coverage;
mod inputs;
mod report;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use sharpgate_oracles::fuzz::MODES;

pub(crate) use self::report::{Finding, Report, Standing};
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::Result;
use crate::evidence::{Evidence, Stored};
use crate::exit::Status;
use crate::fuzz::finding::entries;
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
    Assessor::new(Some(config), out, config.root(), evidence)?.report(required(config)?)
}

/// What `gates qualify` would say, and the standing of the evidence that it would not ask for.
pub(crate) struct Survey {
    pub commit: Option<String>,
    /// Without a configuration it requires no gate, and does not pass.
    pub report: Report,
    pub others: Vec<Finding>,
}

/// It writes nothing.
pub(crate) fn survey(config: Option<&Config>, out: Option<&Path>, root: &Path) -> Result<Survey> {
    let mut evidence = Evidence::unsaved(GATE, out, root)?;
    let commit = evidence.commit().map(str::to_owned);
    let required = config.map(required).transpose()?.unwrap_or_default();
    let mut others = present(&Evidence::folder_of(out, root))?;
    others.retain(|gate| !required.contains(gate));
    let assessor = Assessor::new(config, out, root, &mut evidence)?;
    Ok(Survey { commit, report: assessor.report(required)?, others: assessor.findings(others)? })
}

/// Holds evidence against the commit, the configuration and the subject as they are now.
struct Assessor<'a> {
    config: Option<&'a Config>,
    out: Option<&'a Path>,
    root: &'a Path,
    own: &'a Evidence,
    subject: Option<Value>,
    tree: Option<String>,
}

impl<'a> Assessor<'a> {
    fn new(
        config: Option<&'a Config>,
        out: Option<&'a Path>,
        root: &'a Path,
        own: &'a mut Evidence,
    ) -> Result<Self> {
        let mut subject = None;
        if let Some(config) = config {
            let identity = config.subject()?.identity();
            subject = Some(serde_json::json!(identity));
            own.bind_subject(identity);
            own.bind_file(&config.path, &config.text);
        }
        let tree = own.tree_problem();
        Ok(Self { config, out, root, own, subject, tree })
    }

    fn report(&self, required: Vec<String>) -> Result<Report> {
        Ok(Report { tree: self.tree.clone(), gates: self.findings(required)? })
    }

    fn findings(&self, gates: Vec<String>) -> Result<Vec<Finding>> {
        let finding = |gate: String| {
            let path = Evidence::path_of(&gate, self.out, self.root);
            let stored = read(&gate, &path);
            let problem = match &stored {
                Ok(stored) => problem(self.config, stored, self.staleness(stored))?,
                Err(problem) => Some(problem.clone()),
            };
            Ok(Finding::new(gate, &path, stored.ok(), problem))
        };
        gates.into_iter().map(finding).collect()
    }

    fn staleness(&self, stored: &Stored) -> Option<String> {
        self.own.staleness_of(stored).or_else(|| {
            match stored.subject != *self.subject.as_ref()? && !stored.subject.is_null() {
                true => Some("it judged another subject".to_owned()),
                false => inputs::changed(self.config?, stored),
            }
        })
    }
}

/// The gates that have a file in the folder, which may hold other JSON too.
fn present(folder: &Path) -> Result<Vec<String>> {
    let files = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    let names = files.iter().filter_map(|it| it.file_name()?.to_str()?.strip_suffix(".json"));
    let is_gate = |name: &&str| match name.split_once('-').unwrap_or((name, "")) {
        ("corpus" | "metamorph", rest) => rest.is_empty(),
        (kind, _) => matches!(kind, "determinism" | "fuzz" | "mutations" | "performance"),
    };
    Ok(names.filter(is_gate).map(str::to_owned).collect())
}

/// Never empty.
fn required(config: &Config) -> Result<Vec<String>> {
    let drills = ["run", "torture", "converge"].map(|it| format!("determinism-{it}"));
    let campaigns = MODES.iter().map(|mode| format!("fuzz-{}", mode.name()));
    let all = ["corpus".to_owned()].into_iter().chain(drills).chain(campaigns);
    let mut all = Vec::from_iter(all.chain(["mutations".to_owned()]));
    all.extend((!config.has_command_subject()).then(|| "performance".to_owned()));
    let Some(gates) = &config.qualify.gates else { return Ok(all) };
    // Only on request, since it may have no inputs but those of the command line.
    all.extend(config.has_analyzer_subject().then(|| "metamorph".to_owned()));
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

fn problem(
    config: Option<&Config>,
    stored: &Stored,
    stale: Option<String>,
) -> Result<Option<Problem>> {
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
