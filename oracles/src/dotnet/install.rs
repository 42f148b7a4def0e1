//! Installing the pinned SDK into the cache.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use sharpgate_support::{cache_dir, interrupt, process, write_atomically};

use super::sdk::{executable, on_path};
use super::{Error, Origin, Sdk};

pub const PINNED_VERSION: &str = "10.0.401";

const INSTALLER_URL: &str = "https://dot.net/v1/dotnet-install.sh";
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
/// Where conda-forge puts the SDK under a prefix. Microsoft's installer is told to do the same.
const ROOT: &str = "lib/dotnet";
/// Written last. A conda prefix cannot be moved, so it is built in place and counts only with this.
const FINISHED: &str = "sharpgate-finished";

/// Installs [`PINNED_VERSION`] into the cache, unless it is there and works.
pub fn install() -> Result<Sdk, Error> {
    let prefix = prefix()?;
    let _lock = lock(&prefix)?;
    let examine = || Sdk::examine(Origin::Cache, executable(&prefix.join(ROOT), "dotnet"));
    if let Some(Ok(sdk)) = installed_root().map(|_| examine()) {
        return Ok(sdk);
    }
    if prefix.exists() {
        // First, so that an interrupted removal does not look like an installation.
        let _ = fs::remove_file(prefix.join(FINISHED));
        fs::remove_dir_all(&prefix).map_err(Error::at(&prefix))?;
    }
    match ["micromamba", "mamba", "conda"].into_iter().find_map(on_path) {
        Some(conda) => from_conda_forge(&conda, &prefix)?,
        None => from_microsoft(&prefix)?,
    }
    let sdk = examine().map_err(|unusable| Error::Tool(format!("after installing, {unusable}")))?;
    write_atomically(&prefix.join(FINISHED), "").map_err(Error::at(&prefix))?;
    Ok(sdk)
}

pub(super) fn installed_root() -> Option<PathBuf> {
    prefix().ok().filter(|prefix| prefix.join(FINISHED).is_file()).map(|prefix| prefix.join(ROOT))
}

/// Our part of the cache.
pub(super) fn dotnet_cache() -> Result<PathBuf, Error> {
    cache_dir().map(|cache| cache.join("dotnet")).map_err(|cause| Error::Tool(cause.to_string()))
}

/// Waits for the sole right to make `folder`. The system frees it however its holder ends.
pub(super) fn lock(folder: &Path) -> Result<File, Error> {
    let parent = folder.parent().expect("the folder is inside the cache");
    fs::create_dir_all(parent).map_err(Error::at(parent))?;
    let path = PathBuf::from([folder.as_os_str(), OsStr::new("lock")].join(OsStr::new(".")));
    let file = File::create(&path).map_err(Error::at(&path))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(Error::File { path, cause }),
            Err(TryLockError::WouldBlock) if interrupt::requested() => {
                return Err(Error::Interrupted);
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

fn prefix() -> Result<PathBuf, Error> {
    Ok(dotnet_cache()?.join(format!("sdk-{PINNED_VERSION}")))
}

fn from_conda_forge(conda: &Path, prefix: &Path) -> Result<(), Error> {
    let mut command = Command::new(conda);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    command.arg("--prefix").arg(prefix).arg(format!("dotnet-sdk=={PINNED_VERSION}"));
    run(&conda.display().to_string(), &mut command)
}

fn from_microsoft(prefix: &Path) -> Result<(), Error> {
    fs::create_dir_all(prefix).map_err(Error::at(prefix))?;
    let script = prefix.join("dotnet-install.sh");
    let mut download = Command::new("curl");
    download.args(["--fail", "--silent", "--show-error", "--location", "--output"]);
    run(
        "no micromamba, mamba or conda is on PATH, and the download of Microsoft's installer",
        download.arg(&script).arg(INSTALLER_URL),
    )?;
    let mut installer = Command::new("bash");
    installer.arg(&script).args(["--version", PINNED_VERSION, "--no-path", "--install-dir"]);
    run("Microsoft's installer", installer.arg(prefix.join(ROOT)))
}

fn run(job: &str, command: &mut Command) -> Result<(), Error> {
    let limits = process::Limits { output: 8 << 10, memory: None };
    Error::unless_succeeded(job, process::run(command, b"", TIME_LIMIT, limits)).map(drop)
}
