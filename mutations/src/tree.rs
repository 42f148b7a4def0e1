//! A project's files, read once from a commit or from the working tree. Nothing here writes to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use git2::{FileMode, ObjectType, Oid, Repository, StatusOptions};
use sharpgate_support::{Scratch, is_executable};

use crate::{Error, Result};

/// Fewer digits than this could name the wrong commit by chance.
const SHORTEST_HASH: usize = 7;

#[derive(PartialEq, Eq)]
pub(crate) enum Entry {
    File { bytes: Vec<u8>, executable: bool },
    Link(PathBuf),
}

pub struct Tree {
    /// `None` for the working tree.
    pub commit: Option<String>,
    /// The project's folder within the repository.
    pub(crate) project: PathBuf,
    /// From the top of the repository, since a project may use what lies beside it.
    pub(crate) entries: BTreeMap<PathBuf, Entry>,
}

/// Completes "the file is ...".
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.commit.is_some() { "in the commit" } else { "in the working tree" })
    }
}

impl Tree {
    /// Fails unless `HEAD` is the expected commit and no tracked file differs from it.
    pub fn of_commit(root: &Path, expected: &str) -> Result<Self> {
        let refuse = |why: String| Err(Error::Input(why));
        if expected.len() < SHORTEST_HASH || !expected.chars().all(|it| it.is_ascii_hexdigit()) {
            return refuse(format!(
                "{expected:?} is not a commit's hash; give at least {SHORTEST_HASH} of its digits"
            ));
        }
        let Some((repository, project)) = discover(root) else {
            return refuse(format!("the project is not in a git repository\n{TRY_WORKING_TREE}"));
        };
        let Ok(head) = repository.head().and_then(|head| head.peel_to_commit()) else {
            return refuse(format!("the repository has no commit yet\n{TRY_WORKING_TREE}"));
        };
        let commit = head.id().to_string();
        if !commit.starts_with(&expected.to_ascii_lowercase()) {
            return refuse(format!("HEAD is {commit}, and not the expected commit {expected}"));
        }
        let statuses = repository.statuses(Some(StatusOptions::new().include_untracked(false)))?;
        if !statuses.is_empty() {
            let paths = statuses.iter().map(|it| String::from_utf8_lossy(it.path_bytes()).into());
            let paths = Vec::<String>::from_iter(paths).join("\n  ");
            return refuse(format!(
                "tracked files differ from the commit:\n  {paths}\n{TRY_WORKING_TREE}"
            ));
        }
        let mut tree = Self { commit: Some(commit), project, entries: BTreeMap::new() };
        tree.add_objects(&repository, head.tree_id(), Path::new(""), Path::new(""))?;
        Ok(tree)
    }

    /// `top` is where `repository` starts, and `folder` is within that.
    fn add_objects(
        &mut self,
        repository: &Repository,
        id: Oid,
        top: &Path,
        folder: &Path,
    ) -> Result<()> {
        for entry in &repository.find_tree(id)? {
            let name = std::str::from_utf8(entry.name_bytes()).ok().filter(|it| is_plain_name(it));
            let name = name.ok_or_else(|| {
                let name = String::from_utf8_lossy(entry.name_bytes());
                Error::Input(format!("cannot export {name:?} in {}", top.join(folder).display()))
            })?;
            let path = folder.join(name);
            match entry.kind() {
                Some(ObjectType::Tree) => self.add_objects(repository, entry.id(), top, &path)?,
                // As in a checkout, a submodule that was never initialised has no files.
                Some(ObjectType::Commit) => {
                    let folder = repository.workdir().map(|it| it.join(&path));
                    if let Some(inner) = folder.and_then(|it| Repository::open(it).ok()) {
                        let id = inner.find_commit(entry.id())?.tree_id();
                        self.add_objects(&inner, id, &top.join(path), Path::new(""))?;
                    }
                }
                _ => {
                    let bytes = repository.find_blob(entry.id())?.content().to_vec();
                    let is = |mode: FileMode| entry.filemode() == i32::from(mode);
                    let entry = match is(FileMode::Link) {
                        true => Entry::Link(String::from_utf8_lossy(&bytes).into_owned().into()),
                        false => Entry::File { bytes, executable: is(FileMode::BlobExecutable) },
                    };
                    self.entries.insert(top.join(path), entry);
                }
            }
        }
        Ok(())
    }

    /// What `git add --all` would take. It needs no repository.
    pub fn of_working_tree(root: &Path) -> Result<Self> {
        let scratch = Scratch::new().map_err(Error::at(&std::env::temp_dir()))?;
        // An unpacked archive may lie inside some other repository.
        let own = discover(root).filter(|(repository, project)| {
            tracked(repository).is_ok_and(|paths| paths.contains(project))
        });
        let (repository, project) = match own {
            Some(found) => found,
            None => {
                let mut repository = Repository::init_bare(scratch.path())?;
                repository.set_workdir(&canonical(root)?, false)?;
                (repository, PathBuf::new())
            }
        };
        let (top, tracked) = (repository.workdir().unwrap_or(root), tracked(&repository)?);
        let mut entries = BTreeMap::new();
        let mut pending = vec![PathBuf::new()];
        while let Some(folder) = pending.pop() {
            for name in names_in(&top.join(&folder))? {
                let path = folder.join(&name);
                if name == Path::new(".git")
                    || !tracked.contains(&path) && repository.is_path_ignored(&path)?
                {
                    continue;
                }
                let full = top.join(&path);
                match Entry::read(&full).map_err(Error::at(&full))? {
                    Some(entry) => drop(entries.insert(path, entry)),
                    None if full.is_dir() => pending.push(path),
                    None => {}
                }
            }
        }
        Ok(Self { commit: None, project, entries })
    }

    /// Never through a link, which could lead out of the workspace.
    pub(crate) fn file(&self, path: &str) -> Option<&[u8]> {
        self.entries.get(&self.resolve(path)?)?.bytes()
    }

    /// The paths from a folder to all that is below it, with the contents of what is no link.
    pub(crate) fn files_in(&self, folder: &str) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
        let folder = self.resolve(folder);
        self.entries.iter().filter_map(move |(path, entry)| {
            Some((path.strip_prefix(folder.as_ref()?).ok()?.to_str()?, entry.bytes()))
        })
    }

    /// Turns a path from the project's folder into one from the top.
    pub(crate) fn resolve(&self, path: &str) -> Option<PathBuf> {
        let mut resolved = self.project.clone();
        for component in Path::new(path).components() {
            match component {
                Component::Normal(name) => resolved.push(name),
                Component::CurDir => {}
                Component::ParentDir if resolved.pop() => {}
                _ => return None,
            }
        }
        Some(resolved)
    }
}

const TRY_WORKING_TREE: &str = "Commit first, or try mutants on what is there with --working-tree.";

impl Entry {
    /// `None` for a folder, or anything else that git does not store.
    pub(crate) fn read(path: &Path) -> std::io::Result<Option<Self>> {
        let metadata = fs::symlink_metadata(path)?;
        Ok(if metadata.is_symlink() {
            Some(Self::Link(fs::read_link(path)?))
        } else if metadata.is_file() {
            Some(Self::File { bytes: fs::read(path)?, executable: is_executable(&metadata) })
        } else {
            None
        })
    }

    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::File { bytes, .. } => Some(bytes),
            Self::Link(_) => None,
        }
    }
}

pub(crate) fn names_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    Ok(entries.map_err(Error::at(folder))?.iter().map(|it| it.file_name().into()).collect())
}

pub(crate) fn canonical(root: &Path) -> Result<PathBuf> {
    Path::new(".").join(root).canonicalize().map_err(Error::at(root))
}

fn is_plain_name(name: &str) -> bool {
    !["", ".", "..", ".git"].contains(&name) && !name.contains('/')
}

/// The repository, and the project's folder within it.
fn discover(root: &Path) -> Option<(Repository, PathBuf)> {
    let root = canonical(root).ok()?;
    let repository = Repository::discover(&root).ok()?;
    let project = root.strip_prefix(repository.workdir()?.canonicalize().ok()?).ok()?.to_owned();
    Some((repository, project))
}

/// The files in the index, and the folders above them.
fn tracked(repository: &Repository) -> Result<BTreeSet<PathBuf>> {
    let mut paths = BTreeSet::new();
    for entry in repository.index()?.iter() {
        let path = String::from_utf8_lossy(&entry.path).into_owned();
        paths.extend(Path::new(&path).ancestors().map(Path::to_owned));
    }
    Ok(paths)
}
