//! Reads a `.tar.gz` archive in memory.

use std::collections::BTreeSet;

use flate2::read::MultiGzDecoder;

use super::{Files, Wanted};

/// Paths start below the archive's top folder, if it has a single one, as packages do. Links
/// are left out.
pub(super) fn read(bytes: &[u8], wanted: Wanted<'_>) -> Result<Files, String> {
    let damaged = |cause: std::io::Error| format!("not a readable .tar.gz archive: {cause}");
    let mut files = Files::default();
    let mut top_folders = BTreeSet::new();
    for entry in tar::Archive::new(MultiGzDecoder::new(bytes)).entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        if !entry.header().entry_type().is_file() {
            continue;
        }
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if name.starts_with('/') || name.split('/').any(|part| part == "..") {
            return Err(format!("the entry {name:?} lies outside the archive's folder"));
        }
        let path = name.trim_start_matches("./");
        let below_top = path.split_once('/');
        top_folders.insert(below_top.map(|(top, _)| top.to_owned()));
        if wanted(path) || below_top.is_some_and(|(_, rest)| wanted(rest)) {
            files.add(path.to_owned(), entry.size(), || Ok(entry))?;
        }
    }
    let prefix = match Vec::from_iter(top_folders).as_slice() {
        [Some(top)] => top.len() + 1,
        _ => 0,
    };
    let stripped = files.by_path.into_iter().map(|(path, it)| (path[prefix..].to_owned(), it));
    files.by_path = stripped.filter(|(path, _)| wanted(path)).collect();
    Ok(files)
}
