//! The file in which a gate says what it judged, with what, and how that ended.
//!
//! It is marked unfinished before anything can fail, so an earlier pass never outlives a rerun.

mod checkout;
mod stored;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use cpu_time::ProcessTime;
use serde::Serialize;
use serde_json::Value;
use sharpgate_oracles::subject::Identity;
use sharpgate_support::{sha256_hex, write_atomically};

use self::checkout::Checkout;
pub(crate) use self::stored::Stored;
use crate::error::{Error, Result};
use crate::exit::{Exit, Status};
use crate::output::Answer;
use crate::schema::SchemaVersion;
use crate::wording::some_of;

/// Below the folder of `gates.toml`.
const DEFAULT_FOLDER: &str = "target/gates";
/// How many changed files a message names.
const MOST_PATHS: usize = 3;

pub(crate) struct Evidence {
    path: PathBuf,
    root: PathBuf,
    /// The inputs that are files of the project.
    files: Vec<PathBuf>,
    document: Document,
}

#[derive(Serialize)]
struct Document {
    schema_version: SchemaVersion<1>,
    gate: String,
    /// Tells this run from every other.
    attempt: String,
    status: Status,
    finished: bool,
    #[serde(flatten)]
    checkout: Checkout,
    binary: Option<Binary>,
    subject: Option<Identity>,
    /// SHA-256 by name.
    inputs: BTreeMap<String, String>,
    /// Whether `gates merge` made it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    merged: bool,
    /// Why shards that went into it do not speak for its commit and binary.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stale_shards: Vec<String>,
    cpu_seconds: BTreeMap<&'static str, f64>,
    error: Option<String>,
    /// The fields of the gate's own JSON document.
    #[serde(flatten)]
    result: Option<Value>,
}

#[derive(Serialize)]
struct Binary {
    version: &'static str,
    sha256: String,
}

impl Evidence {
    /// Where the evidence of a gate goes, given `--out` and the project's folder.
    pub(crate) fn path_of(gate: &str, out: Option<&Path>, root: &Path) -> PathBuf {
        Self::folder_of(out, root).join(format!("{gate}.json"))
    }

    pub(crate) fn folder_of(out: Option<&Path>, root: &Path) -> PathBuf {
        out.map_or(root.join(DEFAULT_FOLDER), Path::to_owned)
    }

    /// Or else one gate's evidence would make the tree dirty for the next. A folder that the user
    /// has made is left as it is.
    pub(crate) fn hide_folder_from_git(out: Option<&Path>, root: &Path) -> Result<()> {
        let folder = Self::folder_of(out, root);
        let ignore_file = folder.join(".gitignore");
        match (out.is_none() || !folder.exists()) && !ignore_file.exists() {
            true => write(&ignore_file, "*\n"),
            false => Ok(()),
        }
    }

    pub(crate) fn begin(gate: &str, out: Option<&Path>, root: &Path) -> Result<Self> {
        let evidence = Self::blank(gate, out, root);
        let saved = Self::hide_folder_from_git(out, root).and_then(|()| evidence.save());
        // On a full disk the earlier evidence cannot be replaced, but it can still be removed.
        saved.inspect_err(|_| drop(std::fs::remove_file(&evidence.path)))?;
        evidence.bind_checkout_and_binary()
    }

    /// For judging other evidence as the gate would, while leaving none.
    pub(crate) fn unsaved(gate: &str, out: Option<&Path>, root: &Path) -> Result<Self> {
        Self::blank(gate, out, root).bind_checkout_and_binary()
    }

    fn blank(gate: &str, out: Option<&Path>, root: &Path) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let document = Document {
            schema_version: SchemaVersion,
            gate: gate.to_owned(),
            attempt: format!("{}-{}", now.as_nanos(), std::process::id()),
            status: Status::Incomplete,
            finished: false,
            checkout: Checkout::default(),
            binary: None,
            subject: None,
            inputs: BTreeMap::new(),
            merged: false,
            stale_shards: Vec::new(),
            cpu_seconds: BTreeMap::new(),
            error: None,
            result: None,
        };
        let path = Self::path_of(gate, out, root);
        Self { path, root: root.to_owned(), files: Vec::new(), document }
    }

    fn bind_checkout_and_binary(mut self) -> Result<Self> {
        self.document.checkout = Checkout::of(&self.root, &self.path)?;
        let binary = std::env::current_exe().and_then(std::fs::read);
        let binary = binary
            .map_err(|cause| Error::infrastructure(format!("cannot hash this binary: {cause}")))?;
        self.document.binary =
            Some(Binary { version: env!("CARGO_PKG_VERSION"), sha256: sha256_hex(binary) });
        Ok(self)
    }

    pub(crate) fn commit(&self) -> Option<&str> {
        self.document.checkout.commit.as_deref()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn binary_sha256(&self) -> &str {
        self.document.binary.as_ref().map_or("", |binary| &binary.sha256)
    }

    pub(crate) fn bind_subject(&mut self, identity: Identity) {
        self.document.subject = Some(identity);
    }

    /// `text` is what was really used, which the file may no longer hold.
    pub(crate) fn bind_file(&mut self, path: &Path, text: &str) {
        let name = path.strip_prefix(&self.root).unwrap_or(path);
        self.bind_input(name.to_string_lossy().into_owned(), text);
        self.files.push(path.to_owned());
    }

    pub(crate) fn bind_input(&mut self, name: String, text: &str) {
        self.document.inputs.insert(name, sha256_hex(text));
    }

    pub(crate) fn mark_merged(&mut self) {
        self.document.merged = true;
    }

    /// Merging must not turn a shard of another commit into evidence for this one.
    pub(crate) fn bind_shard(&mut self, file: &Path) {
        let why = Stored::read(file).map_or_else(Some, |shard| self.staleness_of(&shard));
        let named = why.map(|why| format!("the shard {}: {why}", file.display()));
        self.document.stale_shards.extend(named);
    }

    /// Why other evidence does not speak for the commit and the binary of this run.
    pub(crate) fn staleness_of(&self, other: &Stored) -> Option<String> {
        let binary = self.document.binary.as_ref().map(|it| it.sha256.as_str());
        other.staleness(self.document.checkout.commit.as_deref(), binary)
    }

    /// Why the files that have been read are not simply those of a commit.
    pub(crate) fn tree_problem(&mut self) -> Option<String> {
        let checkout = &mut self.document.checkout;
        checkout.add_ignored(&self.root, &self.files);
        let changed = Vec::from_iter(checkout.changed.iter().cloned());
        match checkout.commit {
            None => Some("the project has no git commit".to_owned()),
            Some(_) if changed.is_empty() => None,
            Some(_) => {
                Some(format!("the tree differs from the commit: {}", some_of(&changed, MOST_PATHS)))
            }
        }
    }

    /// Does `work`, and adds its CPU time to that of the stage.
    pub(crate) fn stage<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        let value = work();
        *self.document.cpu_seconds.entry(name).or_default() += start.elapsed().as_secs_f64();
        value
    }

    /// Does the gate's work, which gives its answer and its own fields, and saves how that ended.
    pub(crate) fn record<Fields: Serialize>(
        mut self,
        work: impl FnOnce(&mut Self) -> Result<(Answer, Fields)>,
    ) -> Result<Answer> {
        match work(&mut self) {
            Ok((answer, fields)) => self.finish(answer.exit, &fields).map(|()| answer),
            Err(error) => Err(self.abandon(error)),
        }
    }

    fn finish(mut self, exit: Exit, result: &impl Serialize) -> Result<()> {
        self.document.checkout.look_again(&self.root, &self.path)?;
        self.document.checkout.add_ignored(&self.root, &self.files);
        self.document.status = exit.status();
        self.document.finished = true;
        self.document.result = Some(serde_json::to_value(result).map_err(Error::infrastructure)?);
        self.document.cpu_seconds.insert("total", ProcessTime::now().as_duration().as_secs_f64());
        self.save()
    }

    /// Adds the reason to the unfinished evidence, and hands the error back.
    pub(crate) fn abandon(mut self, error: Error) -> Error {
        self.document.error = Some(error.to_string());
        // The first cause matters more, and the file is marked unfinished either way.
        self.save().ok();
        error
    }

    fn save(&self) -> Result<()> {
        let json = serde_json::to_string_pretty(&self.document).map_err(Error::infrastructure)?;
        write(&self.path, &stored::sealed(&json))
    }
}

pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text).map_err(|cause| {
        let path = path.display();
        Error::infrastructure(format!("cannot write {path}: {cause}\nChoose a folder with --out."))
    })
}
