//! `gates corpus`: judges a subject on seeds and on real code, against reviewed expectations.
//!
//! A run goes through [`plan`] (read everything, and refuse bad input), [`analysis`] (ask the
//! subject), [`rules`] (compare) and, if asked to, [`update`] (write through the [`store`]).

mod analysis;
mod commands;
mod failure;
mod gate;
mod label;
mod plan;
mod real;
mod record;
mod report;
mod results;
mod rules;
mod seeds;
mod selection;
mod store;
mod suite;
#[cfg(test)]
mod tests;
mod update;

use std::path::Path;

use self::commands::{Commands, REASON};
use self::gate::Gate;
pub(crate) use self::real::{suite_files, suite_input};
use self::report::Report;
pub(crate) use self::store::round_trip;
use self::store::{Access, Store};
pub(crate) use self::suite::{is_csharp_source, source_text};
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::output::Answer;
use crate::sources::LocalCopy;

const GATE: &str = "corpus";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Record the snapshots and tighten the ratchets, if every other rule holds
    #[arg(long)]
    update: bool,
    /// The suite of real code to judge beside the seeds, or `seeds` for them alone
    /// [default: every suite that is not opt-in]
    #[arg(long, global = true, value_name = "NAME")]
    suite: Option<String>,
    /// Read a source from a local clone, folder or .tar.gz archive (repeatable)
    #[arg(long = "source", global = true, value_name = "NAME=PATH")]
    sources: Vec<LocalCopy>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Choose and pin the methods of a suite of real code, and record their first verdicts
    Import,
    /// Set the expected verdict or the support label of seeds or real methods
    Label(label::Args),
    /// Like --update, but also lower floors and raise caps to what this run needs
    Loosen {
        /// Why; it is kept in the suite's decisions.json
        #[arg(long, value_name = "TEXT", value_parser = reason)]
        reason: String,
    },
}

/// What a run may write.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action<'a> {
    Check,
    Update,
    Loosen { reason: &'a str },
    Import,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let config = config::locate(globals.config.as_deref());
    let commands = commands(args, globals);
    let action = match (&args.command, args.update) {
        (None, false) => Action::Check,
        (None, true) => Action::Update,
        (Some(_), true) => return Err(Error::input("--update does not go with a subcommand")),
        (Some(Command::Import), _) => Action::Import,
        (Some(Command::Loosen { reason }), _) => Action::Loosen { reason },
        (Some(Command::Label(label)), _) => {
            return label::run(label, &Config::load(&config?)?, &commands);
        }
    };
    let root = config.as_deref().map_or(Path::new(""), config::root_of);
    let out = globals.out.as_deref();
    let is_project = config.as_ref().is_ok_and(|path| path.exists());
    if !is_project && !Evidence::path_of(GATE, out, root).exists() {
        // There is no earlier evidence to withdraw, and no reason to litter.
        Config::load(config.as_deref().map_err(Error::clone)?)?;
    }
    Evidence::begin(GATE, out, root)?.record(|evidence| {
        let report = judge(&config?, action, &commands, &args.sources, evidence)?;
        Ok((Answer::new(report.exit(), &report, report.text(evidence.path())), report))
    })
}

/// Records the first snapshot and ratchet of a new project's seeds.
pub(crate) fn record_first(globals: &Globals) -> Result<Answer> {
    run(&Args { command: None, update: true, suite: None, sources: Vec::new() }, globals)
}

fn judge(
    config: &Path,
    action: Action<'_>,
    commands: &Commands,
    local_copies: &[LocalCopy],
    evidence: &mut Evidence,
) -> Result<Report> {
    let config = &Config::load(config)?;
    let access = if action == Action::Check { Access::Read } else { Access::Write };
    let store = &Store::open(config, access)?;
    let subject = &*config.subject()?;
    Gate { config, store, subject, action, commands, local_copies }.run(evidence)
}

fn commands(args: &Args, globals: &Globals) -> Commands {
    let mut flags = Vec::new();
    if let Some(config) = &globals.config {
        flags.extend(["--config".into(), config.display().to_string()]);
    }
    for LocalCopy { name, path } in &args.sources {
        flags.extend(["--source".into(), format!("{name}={}", path.display())]);
    }
    Commands { suite: args.suite.clone(), flags }
}

fn reason(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" | REASON => Err("say why, in a few words of your own"),
        text => Ok(text.to_owned()),
    }
}

/// The one normalisation of text, apart from decoding: a checkout may have changed line ends.
fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}
