//! Pinned source code: a path, a git commit or a registry package.
//!
//! A source is fetched once into the per-user cache, and checked against its pin on every use.
//! Its files are only ever read into memory, so nothing in it can choose where to write.

mod archive;
mod client;
pub(crate) mod folder;
mod git;
mod package;
mod pin;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub(crate) use pin::{Pin, Source, Subtree};
use sharpgate_support::{MAX_DATA_BYTES, MAX_TEXT_BYTES, Scratch, read_bytes};

use crate::error::{Error, Result};

/// Says whether to read the file at a path within the source.
pub(crate) type Wanted<'a> = &'a dyn Fn(&str) -> bool;

/// The value of `--source NAME=PATH`.
#[derive(Clone, Debug)]
pub(crate) struct LocalCopy {
    pub name: String,
    pub path: PathBuf,
}

impl FromStr for LocalCopy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=') {
            Some((name, path)) if !path.is_empty() => {
                Ok(Self { name: name.to_owned(), path: path.into() })
            }
            _ => Err("expected the name of a source, `=` and a path"),
        }
    }
}

pub(crate) struct Contents {
    pub files: Files,
    /// False for a plain folder that stands in for a commit or a package. No pin can vouch for
    /// it, so the caller must check each file against a hash of its own.
    pub matches_pin: bool,
}

/// File contents by path, with `/` between its parts.
#[derive(Default)]
pub(crate) struct Files {
    pub by_path: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

impl Files {
    /// `open` is called only if there is room for `length` bytes.
    fn add<R: Read>(
        &mut self,
        path: String,
        length: u64,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<(), String> {
        if length > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(format!("{path}: the file is too large: the limit is {limit} MiB"));
        }
        self.bytes += length;
        if self.bytes > MAX_DATA_BYTES {
            let limit = MAX_DATA_BYTES >> 20;
            return Err(format!("{path}: the files up to here pass the limit of {limit} MiB"));
        }
        let mut bytes = Vec::with_capacity(length as usize);
        let read = open().and_then(|file| file.take(length).read_to_end(&mut bytes));
        read.map_err(|cause| format!("{path}: {cause}"))?;
        self.by_path.insert(path, bytes);
        Ok(())
    }
}

/// Why a source could not be read.
enum Trouble {
    /// What is at hand is not what was pinned, or is damaged.
    Wrong(String),
    Unreachable(String),
    Interrupted,
}

/// Reads the wanted files of a source, from `local` if that is given. Relative paths in the pin
/// start from `root`.
pub(crate) fn read(
    name: &str,
    pin: &Pin,
    root: &Path,
    local: Option<&Path>,
    wanted: Wanted<'_>,
) -> Result<Contents> {
    let pinned = |files| Contents { files, matches_pin: true };
    let contents = match (pin, local) {
        (_, Some(path)) => read_local(pin, path, wanted).map_err(Trouble::Wrong),
        (Pin::Path(path), None) => {
            read_local(pin, &root.join(path), wanted).map_err(Trouble::Wrong)
        }
        (Pin::Git { url, commit }, None) => git::obtain(url, commit, root, wanted).map(pinned),
        (Pin::Package(package), None) => package::obtain(package, wanted).map(pinned),
    };
    contents.map_err(|trouble| match trouble {
        Trouble::Wrong(why) => Error::input(format!("source `{name}`: {why}")),
        Trouble::Unreachable(why) => Error::infrastructure(format!(
            "cannot obtain source `{name}` ({pin}): {why}\n\
             Try again, or supply a local clone, folder or .tar.gz archive of it with \
             `--source {name}=PATH`."
        )),
        Trouble::Interrupted => Error::Interrupted,
    })
}

fn read_local(pin: &Pin, path: &Path, wanted: Wanted<'_>) -> Result<Contents, String> {
    let shown = |why: String| format!("{}: {why}", path.display());
    let is_folder = std::fs::metadata(path).map_err(|it| shown(it.to_string()))?.is_dir();
    let archive = || read_bytes(path).map_err(|it| it.to_string());
    let (files, matches_pin) = match pin {
        Pin::Git { commit, .. } if git::is_repository(path) => {
            (git::read(path, commit, wanted), true)
        }
        Pin::Package(package) if !is_folder => (package::read(&archive()?, package, wanted), true),
        _ if is_folder => (folder::read(path, wanted), pin.revision().is_none()),
        _ => (archive::read(&archive()?, wanted), pin.revision().is_none()),
    };
    Ok(Contents { files: files.map_err(shown)?, matches_pin })
}

/// The place in the cache of whatever has this hash. Its folder exists.
fn cache_entry(name: &str) -> Result<PathBuf, Trouble> {
    let folder = sharpgate_support::cache_dir().map_err(Trouble::unreachable)?.join("sources");
    std::fs::create_dir_all(&folder).map_err(|cause| {
        Trouble::Unreachable(format!("cannot create the cache {}: {cause}", folder.display()))
    })?;
    Ok(folder.join(name))
}

/// A folder from which a finished download is renamed to `entry`, so that none is seen half done.
fn staging_for(entry: &Path) -> Result<Scratch, Trouble> {
    Scratch::new_in(entry.parent().unwrap_or(entry)).map_err(Trouble::unreachable)
}

impl Trouble {
    fn unreachable(cause: impl ToString) -> Self {
        Self::Unreachable(cause.to_string())
    }
}
