//! Hashes, atomic writes, the per-user cache, and the kinds of file that git knows.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// The environment variable that moves the cache.
pub const CACHE_VARIABLE: &str = "SHARPGATE_CACHE";

/// The folder that keeps downloads between runs and checkouts. It may not exist yet.
pub fn cache_dir() -> io::Result<PathBuf> {
    match std::env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(folder),
        None => dirs::cache_dir().map(|folder| folder.join("sharpgate")).ok_or_else(|| {
            io::Error::other(format!("this user has no cache folder; set {CACHE_VARIABLE}"))
        }),
    }
}

/// SHA-256 in lowercase hex.
pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Replaces a file so that a reader, or a crash, finds either the old contents or the new.
/// Creates missing folders, writes through a symbolic link and keeps the file's permissions.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // `tempfile`'s own constructor would make the file private to its owner.
    let mut staged = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(contents.as_ref())?;
    staged.as_file().sync_all()?;
    staged.persist(path)?;
    Ok(())
}

pub fn is_executable(metadata: &fs::Metadata) -> bool {
    metadata.permissions().mode() & 0o100 != 0
}

/// Lets whoever may read the file run it.
pub fn set_executable(path: &Path) -> io::Result<()> {
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}
