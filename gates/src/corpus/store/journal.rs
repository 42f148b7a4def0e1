//! Replaces several files in one recoverable step.
//!
//! Every new file is first written beside its target. Then a journal that lists them appears,
//! which is the moment of the switch. What remains is renames, and any later run can finish them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sharpgate_support::{MAX_DATA_BYTES, write_atomically};

use super::{Part, Store, Stored};
use crate::config::SEEDS;
use crate::error::{Error, Result};
use crate::json;
use crate::output::note;
use crate::reviewed::needs_writing;
use crate::schema::SchemaVersion;

#[derive(Default)]
pub(in crate::corpus) struct Changes(BTreeMap<Entry, String>);

impl Changes {
    pub(super) fn stage(&mut self, stored: &Stored, part: Part, text: String) {
        self.0.insert(Entry { suite: stored.suite.clone(), part }, text);
    }
}

/// Holds no path, so a journal can only ever touch the files of a suite.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    suite: String,
    part: Part,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Journal {
    schema_version: SchemaVersion<1>,
    files: Vec<Entry>,
}

fn journal_path(store: &Store<'_>) -> PathBuf {
    store.config.root().join(&store.config.corpus.folder).join("update-in-progress.json")
}

fn staged(target: &Path) -> PathBuf {
    let mut name = target.as_os_str().to_owned();
    name.push(".staged");
    name.into()
}

pub(super) fn commit(store: &Store<'_>, Changes(changes): Changes) -> Result<Vec<PathBuf>> {
    let mut journal = Journal::default();
    let mut writes = Vec::new();
    let mut targets = Vec::new();
    for (entry, text) in changes {
        let target = store.path(&entry.suite, entry.part);
        if needs_writing(&target, &text, MAX_DATA_BYTES)? {
            journal.files.push(entry);
            writes.push((staged(&target), text));
            targets.push(target);
        }
    }
    if targets.is_empty() {
        return Ok(targets);
    }
    writes.push((journal_path(store), json::render(&journal)));
    for (done, (path, text)) in writes.iter().enumerate() {
        if let Err(cause) = write_atomically(path, text) {
            for (path, _) in &writes[..done] {
                // Without a journal a leftover is never read.
                fs::remove_file(path).ok();
            }
            let path = path.display();
            return Err(Error::infrastructure(format!(
                "cannot write {path}: {cause}\nNothing was changed."
            )));
        }
    }
    finish(store, &journal)?;
    Ok(targets)
}

pub(super) fn recover(store: &Store<'_>) -> Result<()> {
    let path = journal_path(store);
    if !path.exists() {
        return Ok(());
    }
    let journal: Journal = json::read_json(&path)?;
    let corpus = &store.config.corpus;
    let is_known = |suite: &str| suite == SEEDS || corpus.suites().any(|(name, _)| name == suite);
    if let Some(Entry { suite, .. }) = journal.files.iter().find(|it| !is_known(&it.suite)) {
        return Err(Error::input(format!("{}: there is no suite {suite:?}", path.display())));
    }
    note("Finishing an update that was cut short");
    finish(store, &journal)
}

fn finish(store: &Store<'_>, journal: &Journal) -> Result<()> {
    let unless_done = |path: &Path, step: io::Result<()>| match step {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::infrastructure(format!(
            "cannot replace {}: {cause}\nThe next `gates corpus` will finish the update.",
            path.display()
        ))),
        _ => Ok(()),
    };
    for Entry { suite, part } in &journal.files {
        let target = store.path(suite, *part);
        unless_done(&target, fs::rename(staged(&target), &target))?;
    }
    let path = journal_path(store);
    unless_done(&path, fs::remove_file(&path))
}
