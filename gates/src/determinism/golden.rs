//! The recorded hashes: a sorted line for each case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use sharpgate_support::{MAX_TOML_BYTES, write_atomically};

use super::manifest;
use super::sample::Hashes;
use crate::config::{Config, parse_toml};
use crate::error::{Error, Result};
use crate::reviewed::needs_writing;
use crate::schema::SchemaVersion;

/// By case.
pub(super) type Golden = BTreeMap<String, Hashes>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "schema-version")]
    _version: SchemaVersion<1>,
    cases: Golden,
}

pub(super) fn path(config: &Config) -> PathBuf {
    manifest::folder(config).join("golden.toml")
}

/// With the file's text.
pub(super) fn read(path: &Path) -> Result<(Golden, String)> {
    let (Document { cases, .. }, text) = parse_toml(path).map_err(|error| {
        Error::input(format!("{error}\nTo make it anew, run `gates determinism record`."))
    })?;
    Ok((cases, text))
}

pub(super) fn write(path: &Path, golden: &Golden) -> Result<()> {
    let text = render(golden);
    if !needs_writing(path, &text, MAX_TOML_BYTES)? {
        return Ok(());
    }
    write_atomically(path, text)
        .map_err(|cause| Error::infrastructure(format!("cannot write {}: {cause}", path.display())))
}

fn render(golden: &Golden) -> String {
    let mut text =
        "# Written by `gates determinism record`.\nschema-version = 1\n\n[cases]\n".to_owned();
    for (id, hashes) in golden {
        let hashes = hashes.iter().map(|(stage, hash)| format!("{stage} = \"{hash}\""));
        // JSON's escapes are TOML's too, and keep a key on one line.
        let key = serde_json::Value::from(id.as_str()).to_string().replace('\x7f', "\\u007f");
        text += &format!("{key} = {{ {} }}\n", Vec::from_iter(hashes).join(", "));
    }
    text
}
