//! Evidence as it lies on disk: its seal, and reading it back.
//!
//! The seal is a checksum of all the text before it. It shows damage and edits. It is no
//! signature, since anybody can compute one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use sharpgate_support::{read_stored, sha256_hex};

use crate::exit::Status;
use crate::schema::SchemaVersion;
use crate::wording::some_of;

const SEAL: &str = ",\n  \"seal\": ";

/// `json` is a pretty-printed object.
pub(super) fn sealed(json: &str) -> String {
    with_seal(json.strip_suffix("\n}").expect("evidence is an object with fields"))
}

fn with_seal(fields: &str) -> String {
    format!("{fields}{SEAL}\"{}\"\n}}\n", sha256_hex(fields))
}

#[derive(Deserialize)]
pub(crate) struct Stored {
    #[serde(rename = "schema_version")]
    _version: SchemaVersion<1>,
    pub gate: String,
    pub attempt: String,
    pub status: Status,
    pub finished: bool,
    pub error: Option<String>,
    commit: Option<String>,
    dirty: bool,
    changed: Vec<String>,
    binary: Option<Binary>,
    pub subject: Value,
    pub inputs: BTreeMap<String, String>,
    #[serde(default)]
    pub merged: bool,
    #[serde(default)]
    stale_shards: Vec<String>,
    pub seal: String,
    /// The gate's own fields.
    #[serde(flatten)]
    pub result: Value,
}

#[derive(Deserialize)]
struct Binary {
    sha256: String,
}

impl Stored {
    /// The error says why the file is not as a gate wrote it.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let text = read_stored(path).map_err(|cause| cause.to_string())?.replace("\r\n", "\n");
        match text.rsplit_once(SEAL) {
            Some((fields, _)) if with_seal(fields) == text => {}
            Some(_) => return Err("its contents do not match its seal".to_owned()),
            None => return Err("it has no seal".to_owned()),
        }
        // By way of a `Value`, as a gate's own fields may repeat one of the common ones.
        let value = serde_json::from_str::<Value>(&text);
        value.and_then(serde_json::from_value).map_err(|cause| cause.to_string())
    }

    pub(crate) fn binary_sha256(&self) -> Option<&str> {
        self.binary.as_ref().map(|it| it.sha256.as_str())
    }

    /// Why it does not speak for this commit as this binary judges it.
    pub(super) fn staleness(&self, commit: Option<&str>, binary: Option<&str>) -> Option<String> {
        let Some(own_commit) = self.commit.as_deref() else {
            return Some("it was made outside a git repository, or before its first commit".into());
        };
        if Some(own_commit) != commit {
            Some(format!("it is for commit {own_commit}"))
        } else if self.dirty {
            let changed = some_of(&self.changed, super::MOST_PATHS);
            Some(format!("the tree differed from the commit: {changed}"))
        } else if self.binary_sha256() != binary {
            Some("another build of `gates` made it".to_owned())
        } else {
            self.stale_shards.first().cloned()
        }
    }
}
