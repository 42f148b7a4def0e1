//! The reviewed files of each suite. Suites share no file, so none can harm another.

mod formats;
mod journal;
pub(crate) mod round_trip;
mod snapshot;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sharpgate_support::read_stored;

pub(crate) use formats::Support;
pub(super) use formats::{
    Allowance, Allowances, Decision, Label, Labels, Manifest, ManifestFile, ManifestMethod,
    ManifestSource, Mode, Ratchet,
};
pub(super) use journal::Changes;
pub(super) use snapshot::Snapshot;

use self::formats::{Decisions, SeedLabels};
use super::with_lf;
use crate::config::{Config, SEEDS};
use crate::error::{Damage, Error, Result};
use crate::json;
use crate::output::note;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    Snapshot,
    /// For real code, the manifest.
    Labels,
    Decisions,
    Ratchet,
    Allowances,
}

/// What is on disk for one suite. `None` stands for a file that does not exist.
pub(super) struct Stored {
    pub suite: String,
    pub snapshot: Option<Snapshot>,
    pub manifest: Option<Manifest>,
    pub labels: Labels,
    pub ratchet: Option<Ratchet>,
    pub allowances: Option<Allowances>,
    decisions: Decisions,
    /// The text of each file that exists, as it was parsed.
    pub texts: BTreeMap<Part, String>,
}

impl Stored {
    /// Whether nothing has been recorded that a first ratchet could undercut.
    pub(super) fn is_new(&self) -> bool {
        self.snapshot.is_none() && self.ratchet.is_none()
    }
}

/// Keeps writers out for as long as it lives.
pub(super) struct Store<'c> {
    config: &'c Config,
    _lock: File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

impl<'c> Store<'c> {
    /// Finishes an update that was cut short, if there is one.
    pub(super) fn open(config: &'c Config, access: Access) -> Result<Self> {
        let lock = lock(config, access).map_err(|cause| {
            Error::infrastructure(format!("cannot lock {}: {cause}", config.path.display()))
        })?;
        let store = Self { config, _lock: lock };
        journal::recover(&store)?;
        Ok(store)
    }

    pub(super) fn path(&self, suite: &str, part: Part) -> PathBuf {
        let corpus = &self.config.corpus;
        let (folder, file) = match part {
            Part::Snapshot => (&corpus.folder, "expected.canonical.snapshot"),
            Part::Labels if suite == SEEDS => (&corpus.folder, "labels.json"),
            Part::Labels => (&corpus.folder, "oss-methods.json"),
            Part::Decisions => (&corpus.folder, "decisions.json"),
            Part::Ratchet => (&corpus.ratchets, "unknown-reason-ratchet.json"),
            Part::Allowances => (&corpus.ratchets, "proven-to-unknown.json"),
        };
        self.config.root().join(folder).join(suite).join(file)
    }

    pub(super) fn load(&self, suite: &str) -> Result<Stored> {
        let mut reader = Reader { store: self, suite, texts: BTreeMap::new() };
        let (manifest, labels) = if suite == SEEDS {
            let file: Option<SeedLabels> = reader.read(Part::Labels, json::parse)?;
            (None, file.map(|it| it.labels))
        } else {
            let manifest: Option<Manifest> = reader.read(Part::Labels, json::parse)?;
            let labels = manifest.as_ref().map(Manifest::labels);
            (manifest, labels)
        };
        Ok(Stored {
            suite: suite.to_owned(),
            manifest,
            labels: labels.unwrap_or_default(),
            snapshot: reader.read(Part::Snapshot, snapshot::parse)?,
            ratchet: reader.read(Part::Ratchet, json::parse)?,
            allowances: reader.read(Part::Allowances, json::parse)?,
            decisions: reader.read(Part::Decisions, json::parse)?.unwrap_or_default(),
            texts: reader.texts,
        })
    }

    /// Writes all of the changes or none, and returns the files that now differ.
    pub(super) fn commit(&self, changes: Changes) -> Result<Vec<PathBuf>> {
        journal::commit(self, changes)
    }
}

fn lock(config: &Config, access: Access) -> std::io::Result<File> {
    let file = File::open(&config.path)?;
    let (attempt, wait): (_, fn(&File) -> _) = match access {
        Access::Read => (file.try_lock_shared(), File::lock_shared),
        Access::Write => (file.try_lock(), File::lock),
    };
    if let Err(TryLockError::WouldBlock) = attempt {
        note("Waiting for another `gates corpus` in this project");
        wait(&file)?;
    }
    // Any other error means a file system without locks, which is no reason to refuse a run.
    Ok(file)
}

struct Reader<'a> {
    store: &'a Store<'a>,
    suite: &'a str,
    texts: BTreeMap<Part, String>,
}

impl Reader<'_> {
    fn read<T>(&mut self, part: Part, parse: fn(&str) -> Result<T, Damage>) -> Result<Option<T>> {
        let path = self.store.path(self.suite, part);
        if !path.exists() {
            return Ok(None);
        }
        let text = with_lf(&read_stored(&path).map_err(Error::input)?);
        let value = parse(&text).map_err(|Damage { line, message }| {
            let shown = path.display();
            let rewrite = match part {
                Part::Snapshot => {
                    format!(", or delete it and run `gates corpus --suite {} --update`", self.suite)
                }
                _ => String::new(),
            };
            Error::input(format!(
                "{shown}:{line}: {message}\nMend the file, or run `git restore {shown}`{rewrite}."
            ))
        })?;
        self.texts.insert(part, text);
        Ok(Some(value))
    }
}

/// Each stages one file of a suite, in its canonical form.
impl Changes {
    pub(super) fn snapshot(&mut self, stored: &Stored, snapshot: &Snapshot) {
        self.stage(stored, Part::Snapshot, snapshot::render(snapshot));
    }

    pub(super) fn labels(&mut self, stored: &Stored, labels: &Labels) {
        let text = match &stored.manifest {
            Some(manifest) => json::render(&manifest.with_labels(labels)),
            None => json::render(&SeedLabels { labels: labels.clone(), ..SeedLabels::default() }),
        };
        self.stage(stored, Part::Labels, text);
    }

    pub(super) fn ratchet(&mut self, stored: &Stored, ratchet: &Ratchet) {
        self.stage(stored, Part::Ratchet, json::render(ratchet));
        if stored.allowances.is_none() {
            self.stage(stored, Part::Allowances, json::render(&Allowances::default()));
        }
    }

    pub(super) fn decision(&mut self, stored: &Stored, decision: Decision) {
        let mut log = stored.decisions.clone();
        if !decision.changes.is_empty() && log.decisions.last() != Some(&decision) {
            log.decisions.push(decision);
            self.stage(stored, Part::Decisions, json::render(&log));
        }
    }
}
