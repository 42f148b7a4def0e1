//! Takes samples in a new process, whose workers, paths, locale or time zone are not ours.

use std::collections::BTreeMap;
use std::fmt;
use std::io;
use std::path::absolute;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sharpgate_support::process::{self, Ending, Limits};
use sharpgate_support::{CACHE_VARIABLE, Scratch, cache_dir};

use super::cases::{self, Selection};
use super::golden::Golden;
use super::manifest::Manifest;
use super::sample::{Digest, Sample};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::Answer;

/// Only a last resort: each subject limits its own work.
const TIMEOUT: Duration = Duration::from_secs(6 * 60 * 60);
const OUTPUT_BYTES: usize = 1 << 30;

const ODD_FOLDER: &str = "другая папка/Zürich #1/";

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Workers(u16),
    /// Another working and temporary folder, and another folder above every source file.
    Paths,
    Locale(&'static str),
    TimeZone(&'static str),
}

pub(super) const ALL: [Condition; 11] = [
    Condition::Workers(1),
    Condition::Workers(2),
    Condition::Workers(4),
    Condition::Workers(8),
    Condition::Workers(16),
    Condition::Workers(32),
    Condition::Paths,
    // One has a dotless i and a decimal comma, and the other a minus sign and an order of its own.
    Condition::Locale("tr_TR.UTF-8"),
    Condition::Locale("sv_SE.UTF-8"),
    // They are 25 hours apart, so at any moment one has another date than ours.
    Condition::TimeZone("Pacific/Kiritimati"),
    Condition::TimeZone("Pacific/Pago_Pago"),
];

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Workers(count) => write!(f, "workers {count}"),
            Self::Paths => f.write_str("other paths"),
            Self::Locale(name) => write!(f, "locale {name}"),
            Self::TimeZone(name) => write!(f, "time zone {name}"),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Request {
    selection: Selection,
    folder: String,
    /// A stage with one of these hashes comes back without its text.
    known: Golden,
}

#[derive(Serialize, Deserialize)]
struct Reply {
    cases: BTreeMap<String, Vec<Digest>>,
}

impl Condition {
    /// The stages of each case.
    pub(super) fn probe(
        self,
        config: &Config,
        selection: &Selection,
        known: Golden,
    ) -> Result<BTreeMap<String, Vec<Digest>>> {
        let broken = |why: &dyn fmt::Display| Error::infrastructure(format!("{self}: {why}"));
        let scratch = Scratch::new().map_err(|cause| broken(&cause))?;
        let mut command = self.command(config, &scratch).map_err(|cause| broken(&cause))?;
        let folder = if matches!(self, Self::Paths) { ODD_FOLDER } else { "" };
        let request = Request { selection: selection.clone(), folder: folder.to_owned(), known };
        let request = serde_json::to_vec(&request).map_err(|cause| broken(&cause))?;
        let limits = Limits { output: OUTPUT_BYTES, memory: None };
        let output = process::run(&mut command, &request, TIMEOUT, limits)
            .map_err(|cause| broken(&cause))?;
        match output.ending {
            Ending::Exited(0) => serde_json::from_slice(&output.stdout.bytes)
                .map(|reply: Reply| reply.cases)
                .map_err(|cause| broken(&cause)),
            Ending::Interrupted => Err(Error::Interrupted),
            ending => Err(broken(&format_args!("the run {ending}\n{}", output.stderr.text()))),
        }
    }

    fn command(self, config: &Config, scratch: &Scratch) -> io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["determinism", "probe", "--format", "json", "--config"]);
        command.arg(absolute(&config.path)?);
        let mut workers = rayon::current_num_threads();
        match self {
            Self::Workers(count) => workers = count.into(),
            Self::Paths => {
                let folder = scratch.path().join(ODD_FOLDER);
                std::fs::create_dir_all(&folder)?;
                command.current_dir(&folder).env("TMPDIR", &folder);
                command.envs(cache_dir().map(|cache| (CACHE_VARIABLE, cache)));
            }
            Self::Locale(name) => {
                command.envs(["LC_ALL", "LANG", "LANGUAGE"].map(|variable| (variable, name)));
            }
            Self::TimeZone(name) => {
                command.env("TZ", name);
            }
        }
        command.args(["--jobs", &workers.to_string()]);
        Ok(command)
    }
}

/// The other end of [`Condition::probe`]. It reads and generates the cases for itself.
pub(super) fn serve(config: &Config) -> Result<Answer> {
    let Request { selection, folder, known } =
        serde_json::from_reader(io::stdin().lock()).map_err(Error::input)?;
    let cases = cases::load(config, &Manifest::load(config)?, &selection)?;
    let samples = Sample::of_all(&*config.subject()?, &cases, &folder)?;
    let mut reply = Reply { cases: BTreeMap::new() };
    for (case, Sample { mut stages, .. }) in cases.into_iter().zip(samples) {
        for digest in &mut stages {
            if known.get(&case.id).and_then(|it| it.get(&digest.stage)) == Some(&digest.hash) {
                digest.text.clear();
            }
        }
        reply.cases.insert(case.id, stages);
    }
    Ok(Answer::new(Exit::Passed, &reply, ""))
}
