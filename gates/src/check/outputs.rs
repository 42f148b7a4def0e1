//! The files that a run leaves behind.

use std::io;
use std::path::{Path, PathBuf};

use sharpgate_support::write_atomically;
use sharpgate_worker::Publication;

use super::build::Build;
use super::policy::Profile;
use super::{Checked, sarif};
use crate::error::{Error, Result};
use crate::misuse::Misuse;

#[derive(Default)]
pub(super) struct Outputs {
    pub sarif: Option<PathBuf>,
    pub publication: Option<Publication>,
}

impl Outputs {
    pub(super) fn in_build(build: &Build) -> Result<Self> {
        let path = |name| build.parsed(name, not_source);
        let manifest = path("SharpProofCompilerManifestFile")?;
        let files = manifest.zip(path("SharpProofVerifyRequestFile")?);
        let files = files.zip(path("SharpProofVerifyResultFile")?);
        Ok(Self {
            sarif: path("SharpProofVerifySarifFile")?,
            publication: files.map(|((manifest, request), result)| Publication {
                manifest,
                request,
                result,
            }),
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sarif.is_none() && self.publication.is_none()
    }

    /// A run that ends early must not leave an earlier run's files to be taken for its own.
    pub(super) fn withdraw(&self) -> Result<()> {
        self.publication.iter().try_for_each(Publication::withdraw).map_err(unwritten)?;
        self.sarif.iter().filter(|path| path.is_file()).try_for_each(|path| write(path, ""))
    }

    pub(super) fn write(&self, checked: &Checked) -> Result<()> {
        let log = self.sarif.as_deref().map(|path| (path, sarif::log(checked)));
        let log = log.as_ref().map(|(path, text)| (*path, text.as_str()));
        // A result would say that a run which looked at nothing was complete.
        match self.publication.as_ref().filter(|_| checked.policy.profile != Profile::Off) {
            Some(files) => files.publish(&checked.run, log.as_slice()).map_err(unwritten),
            None => log.into_iter().try_for_each(|(path, text)| write(path, text)),
        }
    }
}

/// A `gates check` that does not parse has ended early too. Its words may be mistaken, so only
/// files that are plainly ours are touched.
pub(crate) fn withdraw_after_misuse(misuse: &Misuse) -> Result<()> {
    if !misuse.is_of_check {
        return Ok(());
    }
    let sarif = misuse.sarif.clone().filter(|it| it.extension().is_some_and(|it| it == "sarif"));
    let publication = misuse.publish.as_deref().map(Publication::in_folder);
    Outputs { sarif, publication: publication.filter(|it| it.manifest.exists()) }.withdraw()
}

/// `--sarif *.cs` would otherwise overwrite the first of them.
pub(super) fn not_source(text: &str) -> Result<PathBuf, &'static str> {
    match [".cs", ".csproj"].iter().any(|end| text.to_ascii_lowercase().ends_with(end)) {
        true => Err("this names the file to write, which must not be a C# file or project"),
        false => Ok(text.into()),
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    let named = |cause| io::Error::other(format!("{}: {cause}", path.display()));
    write_atomically(path, text).map_err(named).map_err(unwritten)
}

fn unwritten(cause: io::Error) -> Error {
    Error::infrastructure(format!("cannot write {cause}"))
}
