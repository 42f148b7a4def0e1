//! Source distributions from PyPI and packages from npm.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use sharpgate_support::{read_bytes, sha256_hex};

use super::pin::{Package, Registry};
use super::{Files, Trouble, Wanted, archive, cache_entry, client, staging_for};
use crate::output::note;

pub(super) fn obtain(package: &Package, wanted: Wanted<'_>) -> Result<Files, Trouble> {
    let entry = cache_entry(&format!("{}.tar.gz", package.sha256))?;
    // A damaged entry counts as a missing one.
    let bytes = match read_pinned(&entry, package) {
        Ok(bytes) => bytes,
        Err(_) => {
            let staging = staging_for(&entry)?;
            let downloaded = download(package, staging.path())?;
            let bytes = read_pinned(&downloaded, package)
                .map_err(|why| Trouble::Unreachable(format!("the download is wrong: {why}")))?;
            fs::rename(downloaded, entry).map_err(Trouble::unreachable)?;
            bytes
        }
    };
    archive::read(&bytes, wanted).map_err(Trouble::Wrong)
}

pub(super) fn read(bytes: &[u8], package: &Package, wanted: Wanted<'_>) -> Result<Files, String> {
    check_pin(bytes, package)?;
    archive::read(bytes, wanted)
}

fn read_pinned(path: &Path, package: &Package) -> Result<Vec<u8>, String> {
    let bytes = read_bytes(path).map_err(|it| it.to_string())?;
    check_pin(&bytes, package).map(|()| bytes)
}

fn check_pin(bytes: &[u8], package: &Package) -> Result<(), String> {
    match sha256_hex(bytes) {
        hash if hash == package.sha256 => Ok(()),
        hash => Err(format!("its SHA-256 is {hash}, but the pin is {}", package.sha256)),
    }
}

fn download(package: &Package, staging: &Path) -> Result<PathBuf, Trouble> {
    let Package { registry, name, version, sha256 } = package;
    note(format_args!("Fetching {name} {version}"));
    let destination = staging.join("download");
    fs::create_dir(&destination).map_err(Trouble::unreachable)?;
    match registry {
        Registry::Pypi => {
            // pip runs the build backend of a source distribution, so it must check the hash first.
            let requirements = staging.join("requirements.txt");
            fs::write(&requirements, format!("{name}=={version} --hash=sha256:{sha256}\n"))
                .map_err(Trouble::unreachable)?;
            let mut pip = Command::new("python3");
            pip.args(["-m", "pip", "download", "--disable-pip-version-check", "--no-input"]);
            pip.args(["--no-deps", "--no-binary", name, "--require-hashes"]);
            pip.arg("--requirement").arg(requirements).arg("--dest").arg(&destination);
            client::run("pip", pip.current_dir(staging))?;
        }
        Registry::Npm => {
            let mut npm = Command::new("npm");
            npm.args(["pack", "--ignore-scripts", &format!("{name}@{version}")]);
            client::run("npm", npm.arg("--pack-destination").arg(&destination))?;
        }
    }
    let first = fs::read_dir(&destination).map_err(Trouble::unreachable)?.flatten().next();
    first.map(|it| it.path()).ok_or_else(|| Trouble::unreachable("the client left no archive"))
}
