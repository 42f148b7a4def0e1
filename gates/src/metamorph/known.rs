//! The baseline file: the findings that are known, and so do not fail a run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sharpgate_support::MAX_DATA_BYTES;

use super::matching::Direction;
use crate::error::{Error, Result};
use crate::evidence::write;
use crate::inputs::relative;
use crate::json::read_json;
use crate::reviewed::needs_writing;
use crate::schema::SchemaVersion;
use crate::stored_formats::Format;

/// What makes a finding the same as in an earlier run. It has no line, so edits do not disturb it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Key {
    pub file: String,
    pub rule: String,
    pub rewrite: String,
    pub direction: Direction,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    schema_version: SchemaVersion<1>,
    findings: BTreeSet<Key>,
}

pub(crate) const FORMAT: Format = Format {
    name: "metamorph-baseline",
    rewrite: |text| Ok(render(&serde_json::from_str(text).map_err(|cause| cause.line())?)),
};

#[derive(Default)]
pub(super) struct Known {
    pub path: Option<PathBuf>,
    /// Their files are relative to the baseline's folder, so any working directory will do.
    pub keys: BTreeSet<Key>,
}

impl Known {
    pub(super) fn read(path: PathBuf, may_be_missing: bool) -> Result<Self> {
        let Document { findings, .. } = match path.exists() {
            true => read_json(&path)?,
            false if may_be_missing => Document::default(),
            false => {
                let path = path.display();
                let advice = "Write one with --update-baseline.";
                return Err(Error::input(format!("{path}: there is no such baseline\n{advice}")));
            }
        };
        Ok(Self { path: Some(path), keys: findings })
    }

    pub(super) fn save(&self, findings: BTreeSet<Key>) -> Result<()> {
        let text = render(&Document { schema_version: SchemaVersion, findings });
        match &self.path {
            Some(path) if needs_writing(path, &text, MAX_DATA_BYTES)? => write(path, &text),
            _ => Ok(()),
        }
    }

    /// The key as the file would have it.
    pub(super) fn stored(&self, key: &Key) -> Key {
        Key { file: self.stored_name(&key.file), ..key.clone() }
    }

    /// A snippet goes by the file that it was lifted from, without its line.
    pub(super) fn stored_name(&self, shown: &str) -> String {
        let file = [shown, shown.rsplit_once(':').map_or(shown, |(file, _)| file)];
        let found = file.into_iter().find_map(|it| Path::new(it).canonicalize().ok());
        found.map_or(shown.to_owned(), |file| relative(&file, &self.folder()))
    }

    /// Whether an entry is about an input that another run might be given.
    pub(super) fn may_exist(&self, key: &Key) -> bool {
        key.file.starts_with("suite ") || self.folder().join(&key.file).exists()
    }

    /// Without links. A first update may have yet to make it.
    fn folder(&self) -> PathBuf {
        let given = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let given = Path::new(".").join(given);
        let resolved =
            |base: &Path| Some(base.canonicalize().ok()?.join(given.strip_prefix(base).ok()?));
        given.ancestors().find_map(resolved).unwrap_or(given.clone())
    }
}

/// An entry to a line, so that a change reads well as a diff.
fn render(document: &Document) -> String {
    let line = |key| format!("\n    {}", serde_json::json!(key));
    let entries = Vec::from_iter(document.findings.iter().map(line)).join(",");
    let version = serde_json::json!(document.schema_version);
    format!("{{\n  \"schema_version\": {version},\n  \"findings\": [{entries}\n  ]\n}}\n")
}
