//! `gates performance`: what the subject costs a build and an editor.

mod build;
mod cancel;
mod edits;
mod estimator;
mod limits;
mod measurable;
mod memory;
mod projects;
mod report;
mod workload;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use serde::Serialize;

use self::limits::Limits;
use self::measurable::Measurable;
use self::report::Report;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::exit::Exit;
use crate::output::{Answer, note};

/// In the folder of ratchets.
pub(crate) const LIMITS_FILE: &str = "performance.toml";
pub(crate) const STARTING_LIMITS: &str = include_str!("../../starter/performance.toml");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Follow the quick protocol, which never counts as evidence
    #[arg(long)]
    smoke: bool,
    /// Measure only these (separated by commas), which never counts as evidence
    #[arg(long, value_enum, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
}

/// Memory comes first, while this process has freed little that it could use again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Part {
    Memory,
    Edits,
    Cancel,
    Build,
}

impl Args {
    fn gate(&self) -> &'static str {
        match (self.smoke, self.only.is_empty()) {
            (true, _) => "performance-smoke",
            (false, false) => "performance-partial",
            (false, true) => "performance",
        }
    }
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let config = config::locate(globals.config.as_deref());
    let root = config.as_deref().map_or(Path::new(""), config::root_of);
    let out = globals.out.as_deref();
    if let (Err(error), false) = (&config, Evidence::path_of(args.gate(), out, root).exists()) {
        return Err(error.clone());
    }
    Evidence::begin(args.gate(), out, root)?.record(|evidence| {
        let report = measure(args, &config?, evidence)?;
        Ok((Answer::new(report.exit(), &report, report.text(evidence.path())), report))
    })
}

fn measure(args: &Args, config: &Path, evidence: &mut Evidence) -> Result<Report> {
    let config = Config::load(config)?;
    let path = config.root().join(&config.corpus.ratchets).join(LIMITS_FILE);
    let limits = Limits::read(&path, args.smoke)?;
    let subject = Measurable::of(&config)?;
    evidence.bind_subject(subject.subject().identity());
    evidence.bind_file(&config.path, &config.text);
    evidence.bind_file(&path, &limits.text);
    let mut report = Report {
        protocol: limits.protocol,
        smoke: args.smoke,
        selection: args.only.clone(),
        qualifies: false,
        optimized: !cfg!(debug_assertions),
        figures: Vec::new(),
        raw: BTreeMap::new(),
    };
    for part in Part::value_variants() {
        if !args.only.is_empty() && !args.only.contains(part) {
            continue;
        }
        note(format!("measuring: {part:?}").to_lowercase());
        let measured = match part {
            Part::Memory => memory::measure(&subject, &limits),
            Part::Edits => edits::measure(&subject, &limits),
            Part::Cancel => cancel::measure(&subject, &limits),
            Part::Build => build::measure(&subject, &limits, &config.absolute_root()),
        }?;
        report.figures.extend(measured.figures);
        report.raw.insert(*part, measured.raw);
    }
    report.qualifies = args.gate() == "performance" && report.exit() == Exit::Passed;
    Ok(report)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
