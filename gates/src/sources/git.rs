//! Reads a commit with libgit2, which checks the hash of every object that it reads.
//!
//! libgit2 is built without TLS and SSH, since those need system headers. A repository on
//! another machine is therefore fetched by `git`, which also knows the user's proxy and
//! credentials.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;
use std::process::Command;

use git2::{FileMode, ObjectType, Oid, Repository};

use super::{Files, Trouble, Wanted, cache_entry, client, staging_for};
use crate::output::note;

pub(super) fn is_repository(path: &Path) -> bool {
    Repository::open(path).is_ok()
}

pub(super) fn obtain(
    url: &str,
    commit: &str,
    root: &Path,
    wanted: Wanted<'_>,
) -> Result<Files, Trouble> {
    let entry = cache_entry(&format!("{commit}.git"))?;
    // A damaged entry counts as a missing one.
    if let Ok(files) = read(&entry, commit, wanted) {
        return Ok(files);
    }
    note(format_args!("Fetching commit {commit} of {url}"));
    let staging = staging_for(&entry)?;
    let fetched = staging.path().join("fetched.git");
    let repository = Repository::init_bare(&fetched).map_err(|it| Trouble::Unreachable(why(it)))?;
    match url.strip_prefix("file://").or((!url.contains(':')).then_some(url)) {
        Some(path) => copy_commit(&root.join(path), commit, &repository)
            .map_err(|it| Trouble::Unreachable(why(it)))?,
        None => {
            let mut git = Command::new("git");
            git.arg("--git-dir").arg(&fetched).env("GIT_TERMINAL_PROMPT", "0");
            client::run("git", git.args(["fetch", "--depth=1", "--no-tags", "--", url, commit]))?;
        }
    }
    let files = read(&fetched, commit, wanted).map_err(Trouble::Unreachable)?;
    if entry.exists() {
        fs::rename(&entry, staging.path().join("replaced.git")).map_err(Trouble::unreachable)?;
    }
    match fs::rename(&fetched, &entry) {
        // Another run may have filled the entry meanwhile.
        Err(cause) if !entry.exists() => Err(Trouble::unreachable(cause)),
        _ => Ok(files),
    }
}

fn copy_commit(from: &Path, commit: &str, to: &Repository) -> Result<(), git2::Error> {
    let from = Repository::open(from)?;
    let mut pack = from.packbuilder()?;
    pack.insert_commit(Oid::from_str(commit)?)?;
    pack.write(&to.path().join("objects/pack"), 0)
}

/// Reads the commit itself, whatever is checked out. Links and submodules are left out.
pub(super) fn read(repository: &Path, commit: &str, wanted: Wanted<'_>) -> Result<Files, String> {
    let repository = Repository::open(repository).map_err(why)?;
    let found = Oid::from_str(commit).and_then(|id| repository.find_commit(id));
    let found = found.map_err(|it| format!("cannot read commit {commit}: {}", it.message()))?;
    let objects = repository.odb().map_err(why)?;
    let mut files = Files::default();
    let mut pending = vec![(String::new(), found.tree_id())];
    while let Some((folder, tree)) = pending.pop() {
        for entry in &repository.find_tree(tree).map_err(why)? {
            let path = format!("{folder}{}", String::from_utf8_lossy(entry.name_bytes()));
            let is_link = entry.filemode() == i32::from(FileMode::Link);
            match entry.kind() {
                Some(ObjectType::Tree) => pending.push((path + "/", entry.id())),
                Some(ObjectType::Blob) if !is_link && wanted(&path) => {
                    let (length, _) = objects.read_header(entry.id()).map_err(why)?;
                    files.add(path, length as u64, || {
                        let blob = repository.find_blob(entry.id()).map_err(why);
                        Ok(Cursor::new(blob.map_err(io::Error::other)?.content().to_vec()))
                    })?;
                }
                _ => {}
            }
        }
    }
    Ok(files)
}

fn why(error: git2::Error) -> String {
    error.message().to_owned()
}
