//! Which commit the project is at, and how its files differ from that commit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use git2::{IndexEntryExtendedFlag, IndexEntryFlag, ObjectType, Oid, Repository, StatusOptions};
use serde::Serialize;

use crate::error::{Error, Result};

#[derive(Serialize)]
pub(super) struct Checkout {
    /// `None` outside a git repository, and before its first commit.
    pub commit: Option<String>,
    /// True unless the commit is known to hold what ran.
    dirty: bool,
    /// What is edited, untracked, or ignored and yet an input.
    pub changed: BTreeSet<String>,
}

impl Default for Checkout {
    fn default() -> Self {
        Self { commit: None, dirty: true, changed: BTreeSet::new() }
    }
}

impl Checkout {
    /// The evidence file itself does not count as a change.
    pub(super) fn of(root: &Path, evidence: &Path) -> Result<Self> {
        Self::read(root, evidence, true)
    }

    /// Adds what has happened to the commit and its files during a run. New files may be its output.
    pub(super) fn look_again(&mut self, root: &Path, evidence: &Path) -> Result<()> {
        let now = Self::read(root, evidence, false)?;
        self.changed.extend(now.changed);
        self.changed.extend((now.commit != self.commit).then(|| "HEAD".to_owned()));
        self.dirty |= !self.changed.is_empty();
        Ok(())
    }

    fn read(root: &Path, evidence: &Path, with_untracked: bool) -> Result<Self> {
        let Some(repository) = open(root) else {
            return Ok(Self::default());
        };
        let Ok(commit) = repository.head().and_then(|head| head.peel_to_commit()) else {
            return Ok(Self::default());
        };
        let mut options = StatusOptions::new();
        options.include_untracked(with_untracked).recurse_untracked_dirs(true);
        let statuses = repository.statuses(Some(&mut options)).map_err(|cause| {
            Error::infrastructure(format!("cannot read git's status: {}", cause.message()))
        })?;
        let evidence = within(&repository, evidence);
        let changed: BTreeSet<String> = statuses
            .iter()
            .map(|entry| String::from_utf8_lossy(entry.path_bytes()).into_owned())
            .chain(hidden_edits(&repository))
            .filter(|path| evidence.as_deref() != Some(Path::new(path)))
            .collect();
        Ok(Self { commit: Some(commit.id().to_string()), dirty: !changed.is_empty(), changed })
    }

    /// Git's status is silent about an ignored file, which is no part of the commit either.
    pub(super) fn add_ignored(&mut self, root: &Path, inputs: &[PathBuf]) {
        let Some(repository) = open(root) else { return };
        let Ok(index) = repository.index() else { return };
        for input in inputs {
            let path = within(&repository, input);
            if path.as_ref().is_none_or(|path| index.get_path(path, 0).is_none()) {
                self.dirty = true;
                self.changed.insert(path.as_ref().unwrap_or(input).to_string_lossy().into_owned());
            }
        }
    }
}

/// Git's status does not look at a file that is marked `assume-unchanged` or `skip-worktree`.
fn hidden_edits(repository: &Repository) -> Vec<String> {
    let (Ok(index), Some(top)) = (repository.index(), repository.workdir()) else {
        return Vec::new();
    };
    let marked = index.iter().filter(|entry| {
        IndexEntryFlag::from_bits_truncate(entry.flags).is_valid()
            || IndexEntryExtendedFlag::from_bits_truncate(entry.flags_extended).is_skip_worktree()
    });
    let marked = marked.map(|entry| (String::from_utf8_lossy(&entry.path).into_owned(), entry.id));
    let is_edited = |(path, id): &(String, Oid)| {
        Oid::hash_file(ObjectType::Blob, top.join(path)).ok() != Some(*id)
    };
    marked.filter(is_edited).map(|(path, _)| path).collect()
}

fn open(root: &Path) -> Option<Repository> {
    Repository::discover(Path::new(".").join(root)).ok().filter(|it| !it.is_bare())
}

fn within(repository: &Repository, path: &Path) -> Option<PathBuf> {
    let top = repository.workdir()?.canonicalize().ok()?;
    Some(path.canonicalize().ok()?.strip_prefix(top).ok()?.to_owned())
}
