//! From the paths on the command line to the files of the compilation.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// Each file once, however many paths lead to it, in an order that the arguments' does not affect.
pub(crate) fn csharp_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut by_real_path = BTreeMap::new();
    for path in BTreeSet::from_iter(paths) {
        for file in files_at(path)? {
            let real_path = file.canonicalize().map_err(|cause| unreadable(&file, &cause))?;
            by_real_path.entry(real_path).or_insert(file);
        }
    }
    let mut files = Vec::from_iter(by_real_path.into_values());
    files.sort();
    Ok(files)
}

/// Never empty: a path that adds nothing is more likely a slip than a wish.
fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    let is_folder = path.metadata().map_err(|cause| unreadable(path, &cause))?.is_dir();
    let (files, complaint) = match is_folder {
        true => (walk(path)?, "no C# file in this folder, outside bin, obj and hidden folders"),
        false if is_csharp(path) => return Ok(vec![path.to_owned()]),
        false => {
            (Vec::new(), "not a C# file; name `.cs` files or their folder, or one .csproj alone")
        }
    };
    match files.is_empty() {
        true => Err(Error::input(format!("{}: {complaint}", path.display()))),
        false => Ok(files),
    }
}

fn walk(root: &Path) -> Result<Vec<PathBuf>> {
    let mut visited = BTreeSet::new();
    let mut is_new = |folder: &Path| folder.canonicalize().map_or(true, |it| visited.insert(it));
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        !entry.file_type().is_dir() || (!is_skipped_folder(entry) && is_new(entry.path()))
    });
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_source(entry.path()) => {
                files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                // A link that loops or leads nowhere hides no source, unless it is named like one.
                let is_dead_link = path.is_symlink() && !path.exists() && !is_source(path);
                if let Some(cause) = error.io_error().filter(|_| !is_dead_link) {
                    return Err(unreadable(path, cause));
                }
            }
        }
    }
    Ok(files)
}

fn is_skipped_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    entry.depth() > 0 && (name.starts_with('.') || name == "bin" || name == "obj")
}

fn is_csharp(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
}

/// macOS leaves `._A.cs` beside `A.cs`, and Emacs `.#A.cs`.
fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_csharp(path) && !name.starts_with("._") && !name.starts_with(".#")
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    Error::input(format!("{}: {cause}", path.display()))
}
