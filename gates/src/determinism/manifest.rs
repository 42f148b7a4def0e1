//! The list of scenarios.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;

use super::projection::Scope;
use crate::config::{Config, Name, error_at, parse_toml};
use crate::error::{Error, Result};
use crate::fuzz::plan::ModeName;
use crate::schema::SchemaVersion;

pub(super) struct Manifest {
    pub path: PathBuf,
    pub text: String,
    pub scenarios: BTreeMap<Name, Spanned<Scenario>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Document {
    #[serde(default, rename = "schema-version")]
    _version: SchemaVersion<1>,
    #[serde(default)]
    scenarios: BTreeMap<Name, Spanned<Scenario>>,
}

#[derive(Deserialize)]
#[serde(try_from = "Table")]
pub(super) struct Scenario {
    pub origin: Origin,
    pub defines: Vec<String>,
    pub scope: Scope,
}

pub(super) enum Origin {
    /// A folder whose files are compiled one by one.
    EachFile(PathBuf),
    /// A folder that is one compilation.
    Compilation(PathBuf),
    /// A suite of the corpus, with its implied claims.
    Suite(String),
    Generate(Generate),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Generate {
    pub mode: ModeName,
    pub seed: u64,
    pub cases: NonZeroU16,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Table {
    each_file: Option<PathBuf>,
    compilation: Option<PathBuf>,
    suite: Option<String>,
    generate: Option<Generate>,
    #[serde(default, deserialize_with = "crate::config::symbols")]
    defines: Vec<String>,
    #[serde(default)]
    converge_scope: Scope,
}

impl TryFrom<Table> for Scenario {
    type Error = &'static str;

    fn try_from(table: Table) -> Result<Self, Self::Error> {
        let origin = match (table.each_file, table.compilation, table.suite, table.generate) {
            (Some(folder), None, None, None) => Origin::EachFile(folder),
            (None, Some(folder), None, None) => Origin::Compilation(folder),
            (None, None, Some(suite), None) => Origin::Suite(suite),
            (None, None, None, Some(generate)) => Origin::Generate(generate),
            _ => return Err("give one of `each-file`, `compilation`, `suite` and `generate`"),
        };
        if matches!(origin, Origin::Suite(_) | Origin::Generate(_)) && !table.defines.is_empty() {
            return Err("`defines` goes only with `each-file` and `compilation`");
        }
        Ok(Self { origin, defines: table.defines, scope: table.converge_scope })
    }
}

/// Holds the manifest and the golden hashes.
pub(super) fn folder(config: &Config) -> PathBuf {
    config.root().join(&config.corpus.folder).join("determinism")
}

impl Manifest {
    pub(super) fn load(config: &Config) -> Result<Self> {
        let path = folder(config).join("manifest.toml");
        let parsed = path.exists().then(|| parse_toml::<Document>(&path)).transpose()?;
        match parsed {
            Some((Document { scenarios, .. }, text)) if !scenarios.is_empty() => {
                Ok(Self { path, text, scenarios })
            }
            _ => Err(Error::input(format!(
                "there is no scenario in {}\nWrite one like this, and run \
                 `gates determinism record`:\n\n  [scenarios.mine]\n  compilation = \"src\"",
                path.display()
            ))),
        }
    }

    pub(super) fn error_at(&self, scenario: &Spanned<Scenario>, message: String) -> Error {
        error_at(&self.path, &self.text, scenario.span().start, message)
    }
}
