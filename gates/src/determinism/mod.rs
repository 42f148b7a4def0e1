//! `gates determinism`: the same input must give the same bytes at every stage.
//!
//! The [`manifest`] names scenarios, which make [`cases`]. A [`sample`] holds the hash of each
//! stage of one case. The [`drills`] compare samples with the [`golden`] hashes, with those taken
//! under another [`condition`], and with those of a [`shuffle`]. The first difference is written
//! out as a [`bundle`].

mod bundle;
mod cases;
mod condition;
mod divergence;
mod drills;
mod golden;
mod manifest;
mod projection;
mod report;
mod sample;
mod shuffle;

use std::path::Path;

use clap::value_parser;

use self::bundle::Bundle;
use self::cases::Selection;
use self::drills::Drills;
use self::projection::Scope;
use self::report::Report;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::output::{Answer, note};

/// How often `converge` shuffles in each way, unless the user says otherwise.
const SHUFFLES: u16 = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Compare every stage with its golden hash
    Run(Scenarios),
    /// Write the golden hashes, if two runs agree
    Record(Scenarios),
    /// Repeat under 1 to 32 workers, and under other paths, locales and time zones
    Torture {
        #[command(flatten)]
        scenarios: Scenarios,
        /// How often to go through all of them
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
        rounds: u16,
    },
    /// Shuffle cases, files and members, and compare what the manifest says must agree
    Converge {
        #[command(flatten)]
        scenarios: Scenarios,
        /// How often to shuffle in each way
        #[arg(long, value_name = "N", default_value_t = SHUFFLES, value_parser = value_parser!(u16).range(1..))]
        rounds: u16,
        /// Compare this in place of the manifest's scope. The run yields no evidence
        #[arg(long, value_enum, requires = "i_know_what_im_doing")]
        scope: Option<Scope>,
        /// Allow --scope
        #[arg(long, requires = "scope")]
        i_know_what_im_doing: bool,
    },
    /// Go through every drill until a stage diverges, and write a bundle that shows it
    Repro {
        #[command(flatten)]
        scenarios: Scenarios,
        /// Only this case. Its stages are written out even if none diverges
        #[arg(long, value_name = "SCENARIO/NAME", conflicts_with = "names")]
        case: Option<String>,
    },
    /// The child process of `torture`
    #[command(hide = true)]
    Probe,
}

#[derive(clap::Args)]
struct Scenarios {
    /// Only these. Such a run does not qualify a release [default: all in the manifest]
    #[arg(value_name = "SCENARIO")]
    names: Vec<String>,
}

pub(crate) fn run(Args { command }: &Args, globals: &Globals) -> Result<Answer> {
    let config = config::locate(globals.config.as_deref());
    let (action, scenarios, case) = match command {
        Command::Run(scenarios) => ("run", scenarios, None),
        Command::Record(scenarios) => ("record", scenarios, None),
        Command::Torture { scenarios, .. } => ("torture", scenarios, None),
        Command::Converge { scenarios, .. } => ("converge", scenarios, None),
        Command::Repro { scenarios, case } => ("repro", scenarios, case.clone()),
        Command::Probe => return condition::serve(&Config::load(&config?)?),
    };
    let selection = Selection { scenarios: scenarios.names.clone(), case };
    let gate = match command {
        // The bundle of the last `converge` belongs with its evidence, which this run leaves alone.
        Command::Converge { scope: Some(_), .. } => format!("determinism-{action}-scoped"),
        _ => format!("determinism-{action}"),
    };
    let root = config.as_deref().map_or(Path::new(""), config::root_of);
    let out = globals.out.as_deref();
    let drill = |evidence: Option<&mut Evidence>| {
        let config = &Config::load(config.as_deref().map_err(Error::clone)?)?;
        let bundle = Bundle::clear(Evidence::folder_of(out, root), &gate)?;
        let report = Report::new(action, &selection, globals.config.as_deref());
        perform(command, Drills::prepare(config, &selection, bundle, report, evidence)?)
    };
    match command {
        Command::Converge { scope: Some(_), .. } => {
            note("warning: --scope overrides the manifest, so this run yields no evidence");
        }
        Command::Record(_) | Command::Repro { .. } => {}
        _ if config.is_err() && !Evidence::path_of(&gate, out, root).exists() => {}
        _ => {
            return Evidence::begin(&gate, out, root)?.record(|evidence| {
                let report = drill(Some(evidence))?;
                Ok((report.answer(Some(evidence.path())), report))
            });
        }
    }
    Ok(drill(None)?.answer(None))
}

fn perform(command: &Command, mut drills: Drills) -> Result<Report> {
    match *command {
        Command::Run(_) => drills.compare_with_golden()?,
        Command::Record(_) => drills.record()?,
        Command::Torture { rounds, .. } => drills.torture(rounds)?,
        Command::Converge { rounds, scope, .. } => drills.converge(rounds, scope)?,
        Command::Repro { .. } => drills.reproduce(SHUFFLES)?,
        Command::Probe => unreachable!("a probe runs no drill"),
    }
    Ok(drills.report)
}
