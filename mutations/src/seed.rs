//! Starts a build folder from what the user's own builds have compiled.
//!
//! These are copies. With a shared folder, or hard links, a mutant's code could end up in the
//! user's next build.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path};
use std::time::SystemTime;

use sharpgate_support::symlink;

use crate::tree::names_in;
use crate::{Error, Result};

/// Copies each path from `root` to the same place below `to`. A final `*` stands for the rest of a
/// name, and what does not exist is passed over.
pub(crate) fn copy(patterns: &[String], root: &Path, to: &Path) -> Result<()> {
    for pattern in patterns {
        let path = Path::new(pattern);
        let is_inside = path.components().all(|it| matches!(it, Component::Normal(_)));
        let (true, Some(folder), Some(wanted)) = (is_inside, path.parent(), path.file_name())
        else {
            return Err(Error::Input(format!(
                "`reuse` has {pattern:?}, which is not below the project"
            )));
        };
        let wanted = wanted.to_string_lossy();
        let is_wanted = |name: &str| {
            wanted.strip_suffix('*').map_or(name == wanted, |start| name.starts_with(start))
        };
        let (from, to) = (root.join(folder), to.join(folder));
        let names = if from.is_dir() { names_in(&from)? } else { Vec::new() };
        for name in names.iter().filter(|name| is_wanted(&name.to_string_lossy())) {
            if to.starts_with(from.join(name)) {
                return Err(Error::Input(format!(
                    "`reuse` has {pattern:?}, which holds the workspace"
                )));
            }
            fs::create_dir_all(&to).map_err(Error::at(&to))?;
            copy_entry(&from.join(name), &to.join(name)).map_err(Error::at(&from.join(name)))?;
        }
    }
    Ok(())
}

/// Build tools judge freshness by the times, so those are kept. None may lie ahead of the sources,
/// which are written afterwards, or the user's own build of them would pass for ours.
fn copy_entry(from: &Path, to: &Path) -> io::Result<()> {
    let metadata = fs::symlink_metadata(from)?;
    if metadata.is_symlink() {
        symlink(&fs::read_link(from)?, to)
    } else if metadata.is_dir() {
        fs::create_dir_all(to)?;
        fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy_entry(&from.join(&name), &to.join(&name))
        })
    } else if metadata.is_file() && metadata.modified()? <= SystemTime::now() {
        fs::copy(from, to)?;
        File::open(to)?.set_modified(metadata.modified()?)
    } else {
        Ok(())
    }
}
