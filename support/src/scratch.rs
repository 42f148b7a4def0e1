//! Temporary folders that do not pile up when their process is killed.
//!
//! The owner's mark is a lock on the folder, which the system drops however the owner ends. Unlike
//! a process ID, it is never reused and means the same in every container that shares the folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use tempfile::TempDir;

const PREFIX: &str = "sharpgate-scratch-";

/// An empty folder. It goes when this is dropped, or else when a later process makes one beside it.
pub struct Scratch {
    contents: PathBuf,
    _folder: TempDir,
    _lock: File,
}

impl Scratch {
    /// In the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        // That folder can be large, and a subject may need scratch space for every case.
        static RECLAIMED: Once = Once::new();
        let parent = std::env::temp_dir();
        RECLAIMED.call_once(|| reclaim(&parent));
        Self::make(&parent)
    }

    /// For what is to be renamed into `parent`, and so must be on its file system.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        reclaim(parent);
        Self::make(parent)
    }

    pub fn path(&self) -> &Path {
        &self.contents
    }

    fn make(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock = File::open(folder.path())?;
        // Where there are no locks, nobody else can take one and reclaim the folder either.
        lock.lock().ok();
        let contents = contents_of(folder.path());
        fs::create_dir(&contents)?;
        Ok(Self { contents, _folder: folder, _lock: lock })
    }
}

/// Made only once the lock is held, so a folder that has it and is not locked has lost its owner.
/// It repeats the random name, so that a subject which depends on its folder's name shows that.
fn contents_of(folder: &Path) -> PathBuf {
    folder.join(folder.file_name().unwrap_or_default())
}

/// Tidying up is no reason to fail a run, so errors are passed over.
fn reclaim(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_scratch = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|it| it.is_dir())
            && contents_of(&entry.path()).is_dir();
        if is_scratch && File::open(entry.path()).is_ok_and(|it| it.try_lock().is_ok()) {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}
