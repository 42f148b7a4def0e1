//! Takes the Z3 library out of its wheel and keeps it in a folder that many builds share.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use sharpgate_support::process::{self, Limits, StartError};
use sharpgate_support::{sha256_hex, write_atomically};

const DOWNLOAD_TIME: Duration = Duration::from_secs(20 * 60);

pub(crate) struct Library<'a> {
    /// A pip requirements file with hashes.
    pub(crate) requirements: &'a str,
    pub(crate) name: &'a str,
    pub(crate) sha256: &'a str,
}

impl Library<'_> {
    /// Makes sure that `folder` holds the library, intact. Runs pip only if it does not.
    pub(crate) fn obtain(&self, folder: &Path, python: &str) -> Result<()> {
        let file = folder.join(self.name);
        let is_intact = || fs::read(&file).is_ok_and(|bytes| sha256_hex(bytes) == self.sha256);
        if is_intact() {
            return Ok(());
        }
        let _lock =
            lock(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
        if is_intact() {
            return Ok(());
        }
        // The lock is ours, so anything here was left by an interrupted build.
        let staging = folder.join("staging");
        let _ = fs::remove_dir_all(&staging);
        let downloaded = self.download(&staging, python);
        let _ = fs::remove_dir_all(&staging);
        write_atomically(&file, downloaded?)?;
        // Cargo watches this file, and would take a new date for a reason to build everything again.
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        Ok(File::open(&file)?.set_modified(long_ago)?)
    }

    fn download(&self, staging: &Path, python: &str) -> Result<Vec<u8>> {
        let (requirements, unpacked) = (staging.join("requirements.txt"), staging.join("wheel"));
        write_atomically(&requirements, self.requirements)?;
        let mut pip = Command::new(python);
        pip.args(["-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check"])
            .args(["--require-hashes", "--only-binary=:all:", "--no-deps", "--no-compile"])
            .args(["--no-user", "--requirement"])
            .arg(&requirements)
            .arg("--target")
            .arg(&unpacked)
            .env("PIP_REQUIRE_VIRTUALENV", "false")
            .env("TMPDIR", staging);
        let output = match process::run(&mut pip, b"", DOWNLOAD_TIME, Limits::default()) {
            Err(StartError::NotFound { .. }) => {
                bail!("`{python}` was not found; install it and pip")
            }
            started => started?,
        };
        let complaint = output.stderr.text();
        ensure!(!complaint.contains("No module named pip"), "`{python}` has no pip; install it");
        ensure!(
            output.succeeded(),
            "pip {}. It needs to reach its package index, or to find the wheel in a folder named \
             by PIP_FIND_LINKS. It said:\n{}",
            output.ending,
            complaint.trim_end()
        );
        let bytes = fs::read(unpacked.join("z3/lib").join(self.name)).unwrap_or_default();
        ensure!(
            sha256_hex(&bytes) == self.sha256,
            "the wheel that `{python}` chose does not hold the pinned {} for this build's target",
            self.name
        );
        Ok(bytes)
    }
}

/// Held until the file is dropped or the process dies.
fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}
