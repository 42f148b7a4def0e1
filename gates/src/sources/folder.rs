//! Reads the files below a folder.

use std::fs::File;
use std::path::Path;

use walkdir::WalkDir;

use super::{Files, Wanted};

/// Follows links, and does not enter hidden folders.
pub(crate) fn read(root: &Path, wanted: Wanted<'_>) -> Result<Files, String> {
    let mut files = Files::default();
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let relative = |path: &Path| {
        let parts = path.strip_prefix(root).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    };
    let visible =
        walk.into_iter().filter_entry(|it| !(it.file_type().is_dir() && is_hidden(it.file_name())));
    for entry in visible {
        let entry = match entry {
            Ok(entry) => entry,
            // A dangling link, such as an editor's lock, matters only if it is wanted.
            Err(cause) => match cause.path() {
                Some(path) if path.is_symlink() && !wanted(&relative(path)) => continue,
                _ => return Err(cause.to_string()),
            },
        };
        let path = relative(entry.path());
        if entry.file_type().is_file() && wanted(&path) {
            let length = entry.metadata().map_err(|cause| cause.to_string())?.len();
            files.add(path, length, || File::open(entry.path()))?;
        }
    }
    Ok(files)
}
