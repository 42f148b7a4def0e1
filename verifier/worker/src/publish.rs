//! Puts a run's files where others look for them.
//!
//! The result is removed first and written last, so wherever a publisher is killed, a result that
//! exists belongs to the files beside it. Each file also names the digest of the one before.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sharpgate_support::write_atomically;

use crate::Run;
use crate::documents::{Request, Results};
use crate::protocol::Manifest;
use crate::seal::{self, Document, seal};

/// Each error names its file.
#[derive(Clone, Debug)]
pub struct Publication {
    pub manifest: PathBuf,
    pub request: PathBuf,
    /// The lock is beside it, with `.lock` added to its name.
    pub result: PathBuf,
}

impl Publication {
    pub fn in_folder(folder: &Path) -> Self {
        let [manifest, request, result] =
            ["compiler-manifest.json", "request.json", "result.json"].map(|name| folder.join(name));
        Self { manifest, request, result }
    }

    /// Call it before anything can fail, so that an earlier result is not taken for this run's.
    pub fn withdraw(&self) -> io::Result<()> {
        self.lock().and_then(|_held| self.remove_result())
    }

    /// `others`, such as a SARIF log, are written under the same lock and before the result.
    pub fn publish(&self, run: &Run, others: &[(&Path, &str)]) -> io::Result<()> {
        let manifest = seal(&run.manifest);
        let mut request = run.request.clone();
        request.manifest_sha256 = manifest.sha256;
        let request = seal(&request);
        let result = seal(&Results::new(run, request.sha256));
        let mut files = vec![(&*self.manifest, &*manifest.bytes), (&self.request, &request.bytes)];
        files.extend(others.iter().map(|&(path, text)| (path, text.as_bytes())));
        files.push((&self.result, &result.bytes));

        let _held = self.lock()?;
        self.remove_result()?;
        let mut seen = BTreeSet::new();
        for (path, _) in &files {
            if !seen.insert(std::path::absolute(path).map_err(|cause| at(path, cause))?) {
                return Err(at(path, "two of the published files have this one path"));
            }
        }
        let write = |(path, bytes)| write_atomically(path, bytes).map_err(|cause| at(path, cause));
        files.into_iter().try_for_each(write)
    }

    /// The text of the result, if the three files are whole and of one run.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        // Whoever may only read the folder goes without the lock, and has the digests.
        let held = File::open(self.lock_path()).ok();
        held.iter().try_for_each(File::lock_shared)?;
        let (results, _, text) = read::<Results>(&self.result)?;
        let (request, request_sha256, _) = read::<Request>(&self.request)?;
        let (manifest, manifest_sha256, _) = read::<Manifest>(&self.manifest)?;
        if request.manifest_sha256 != manifest_sha256 {
            return Err(at(&self.request, "it was made for another manifest"));
        }
        if results.request_sha256 != request_sha256 {
            return Err(at(&self.result, "it answers another request"));
        }
        let claims = results.claim_results.iter().map(|record| &record.claim_id);
        let callables = results.callable_results.iter().map(|record| &record.callable_id);
        let listed = manifest.claims().map(|claim| &claim.id);
        let listed = listed.chain(manifest.callables.iter().map(|callable| &callable.id));
        match claims.chain(callables).eq(listed) {
            true => Ok(text),
            false => Err(at(&self.result, "its claims are not those of the manifest")),
        }
    }

    fn lock_path(&self) -> PathBuf {
        let mut path = self.result.clone().into_os_string();
        path.push(".lock");
        path.into()
    }

    /// The system releases it when the file is closed, however its holder ends.
    fn lock(&self) -> io::Result<File> {
        let path = self.lock_path();
        let take = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::options().create(true).append(true).open(&path)?;
            file.lock().map(|()| file)
        };
        take().map_err(|cause: io::Error| at(&path, cause))
    }

    fn remove_result(&self) -> io::Result<()> {
        match fs::remove_file(&self.result) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(at(&self.result, cause)),
            _ => Ok(()),
        }
    }
}

/// With its digest and its text.
fn read<D: Document>(path: &Path) -> io::Result<(D, String, Vec<u8>)> {
    let text = fs::read(path).map_err(|cause| at(path, cause))?;
    let (document, sha256) = seal::open(&text).map_err(|broken| at(path, broken))?;
    Ok((document, sha256, text))
}

fn at(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}
